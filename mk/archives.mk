.PHONY: bench-archives bench-audit-speed

bench-archives: $(VENV)/.dev
	PYTHONPATH=tests/support $(BIN)/python benchmarks/archives/measure.py $(DATA)/cases/test.jsonl.gz $(ARGS)

bench-audit-speed: $(VENV)/.dev
	PYTHONPATH=tests/support $(BIN)/python benchmarks/archives/audit_speed.py $(DATA)/judgments/test.jsonl.gz $(ARGS)
