.PHONY: paper

paper: $(VENV)/.dev
	$(BIN)/python -m benchmarks.paper --data $(DATA) $(ARGS)
