# `sam build` calls build-<function> with ARTIFACTS_DIR set. All three functions get the same files.
FUNCTIONS := build-WebhookFunction build-WakeupFunction build-RegisterFunction
BUILD := $(PYTHON) infra/build.py --uv $(UV)

SAM := .tools/sam/bin/sam
MINISTACK := .tools/ministack/bin/ministack

.PHONY: $(FUNCTIONS) artifact bench check-stack test-deploy

$(FUNCTIONS): | $(UV) samconfig.toml
	$(BUILD) --arch aarch64 "$(ARTIFACTS_DIR)"

# Only build and validate name the template: `sam deploy` must find the built one in .aws-sam/build.
# No region is named, because that would move the deploys of a stack whose region comes from a profile.
# This text has no file of its own. Git would take that for the samconfig.toml that 0.2.0 tracked, renamed,
# and `git pull --autostash` would carry the operator's answers into it.
define SAMCONFIG
version = 0.1

[default.build.parameters]
template_file = "infra/template.yaml"
build_in_source = true

[default.validate.parameters]
template_file = "infra/template.yaml"
lint = true

[default.deploy.parameters]
stack_name = "not-alone"
capabilities = "CAPABILITY_IAM"
resolve_s3 = true
fail_on_empty_changeset = false
endef
export SAMCONFIG

samconfig.toml:
	echo "$$SAMCONFIG" > $@

# The same build for this machine's processor, with Lambda's runtime client beside it, to run locally.
artifact: | $(UV)
	$(BUILD) --runnable .aws-sam/native

bench: .venv/.local artifact
	$(BIN)/not-alone bench

# Lint and build the stack with a pinned SAM CLI. It needs no AWS account. The tests then inspect the result.
check-stack: $(SAM)
	SAM_CLI_TELEMETRY=0 AWS_EC2_METADATA_DISABLED=true $(SAM) validate --lint
	SAM_CLI_TELEMETRY=0 AWS_EC2_METADATA_DISABLED=true $(SAM) build

# Deploy to MiniStack, an AWS emulator, as the docs say to. The test starts and stops it, on loopback.
test-deploy: .venv/.dev $(SAM) $(MINISTACK)
	$(BIN)/pytest -x -v --durations=0 tests/deploy/test_deploy.py

$(SAM): requirements/sam.txt | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) .tools/sam
	$(UV) pip install --quiet --python .tools/sam -r $<

# MiniStack runs the functions with its own Python, which must therefore be Lambda's.
$(MINISTACK): requirements/ministack.txt | $(UV)
	python="$$($(PYTHON) -c 'from infra.build import find_python; print(find_python("$(UV)"))')" && \
		$(UV) venv --quiet --clear --python "$$python" .tools/ministack
	$(UV) pip install --quiet --python .tools/ministack -r $<
