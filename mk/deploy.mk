.PHONY: offline

offline: | $(BIN)/python
	$(BIN)/python deploy/offline/build.py $(ARGS)
