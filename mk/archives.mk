.PHONY: bench-archives

bench-archives: $(VENV)/.dev
	PYTHONPATH=tests/support $(BIN)/python benchmarks/archives/measure.py $(DATA)/cases/test.jsonl.gz $(ARGS)
