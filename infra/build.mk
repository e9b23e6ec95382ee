# `sam build` calls build-<function> with ARTIFACTS_DIR set. All three functions get the same files.
FUNCTIONS := build-WebhookFunction build-WakeupFunction build-RegisterFunction
BUILD := $(PYTHON) infra/build.py --uv $(UV)

.PHONY: $(FUNCTIONS) artifact bench

$(FUNCTIONS): | $(UV)
	$(BUILD) --arch aarch64 "$(ARTIFACTS_DIR)"

# The same build for this machine's processor, with Lambda's runtime client beside it, to run locally.
artifact: | $(UV)
	$(BUILD) --runnable .aws-sam/native

bench: .venv/.local artifact
	$(BIN)/not-alone bench
