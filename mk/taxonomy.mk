.PHONY: taxonomy

taxonomy: $(VENV)/.serve
	$(BIN)/python -m hmn_export.criminal_law.build_taxonomy $(DATA)
