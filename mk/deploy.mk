.PHONY: offline check-image

offline: | $(BIN)/python
	$(BIN)/python deploy/offline/build.py $(ARGS)

# It takes minutes and podman, so .ci/run leaves it out.
check-image:
	$(PYTHON) docker/check.py $(ARGS)
