.PHONY: statute

statute: $(VENV)/.serve
	$(BIN)/python -m hmn_export.criminal_law.build_statute $(DATA)
