RUN ?= runs/default
MEASURE := OMP_NUM_THREADS=1 $(BIN)/python -m benchmarks.model

.PHONY: model bench-model bench-holdouts bench-memory bench-transfer

# The shipped model's whole recipe. It goes on from a checkpoint in $(RUN), if there is one.
model: $(VENV)/.dev
	$(BIN)/hmn train --cases $(DATA)/cases/train.jsonl.gz --valid $(DATA)/cases/valid.jsonl.gz \
		--statute $(DATA)/criminal-law-2023.jsonl --out $(RUN) --resume --threads 1 $(ARGS)
	$(BIN)/hmn export $(RUN) --out service/hmn/models/default

bench-model: $(VENV)/.dev
	$(MEASURE).behaviour --data $(DATA) --plot docs/images/reliability.png $(ARGS)

bench-holdouts: $(VENV)/.dev
	$(MEASURE).holdouts --data $(DATA) source $(ARGS)
	$(MEASURE).holdouts --data $(DATA) articles $(ARGS)
	$(MEASURE).holdouts --data $(DATA) articles-and-written $(ARGS)

bench-memory: $(VENV)/.dev
	$(MEASURE).memory --data $(DATA)

bench-transfer: $(VENV)/.dev
	$(MEASURE).transfer --data $(DATA) $(ARGS)
