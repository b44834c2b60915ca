.PHONY: bench-analysis attribution

# ARGS="--split valid" while tuning.
bench-analysis: $(VENV)/.dev
	OMP_NUM_THREADS=1 $(BIN)/python -m benchmarks.analysis --data $(DATA) $(ARGS)

# The model of who did what. BUNDLE must not have been trained on more-cases.
attribution: $(VENV)/.dev
	$(BIN)/python -m hmn_export.analysis.train_attribution --data $(DATA) --bundle $(BUNDLE) $(ARGS)
