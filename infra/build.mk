# `sam build` calls build-<function> with ARTIFACTS_DIR set. All three functions get the same files.
FUNCTIONS := build-WebhookFunction build-WakeupFunction build-RegisterFunction
BUILD := $(PYTHON) infra/build.py --uv $(UV)

SAM := .tools/sam/bin/sam

.PHONY: $(FUNCTIONS) artifact bench check-stack

$(FUNCTIONS): | $(UV)
	$(BUILD) --arch aarch64 "$(ARTIFACTS_DIR)"

# The same build for this machine's processor, with Lambda's runtime client beside it, to run locally.
artifact: | $(UV)
	$(BUILD) --runnable .aws-sam/native

bench: .venv/.local artifact
	$(BIN)/not-alone bench

# Lint and build the stack with a pinned SAM CLI. It needs no AWS account. The tests then inspect the result.
check-stack: $(SAM)
	SAM_CLI_TELEMETRY=0 AWS_EC2_METADATA_DISABLED=true $(SAM) validate --lint
	SAM_CLI_TELEMETRY=0 AWS_EC2_METADATA_DISABLED=true $(SAM) build

$(SAM): | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) .tools/sam
	$(UV) pip install --quiet --python .tools/sam aws-sam-cli==1.170.0
