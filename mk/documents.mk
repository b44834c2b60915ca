.PHONY: bench-documents

# It needs LibreOffice Writer.
bench-documents: $(VENV)/.dev
	PYTHONPATH=tests/support $(BIN)/python benchmarks/documents/agreement.py \
		$(DATA)/judgments/test.jsonl.gz $(ARGS)
