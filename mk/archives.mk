.PHONY: bench-archives

bench-archives: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python benchmarks/archives/measure.py $(DATA)/cases/test.jsonl.gz $(ARGS)
