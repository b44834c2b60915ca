BENCH_CASES ?= $(DATA)/cases/test.jsonl.gz
# onnxruntime and onnxruntime-gpu cannot share an environment.
GPU_VENV ?= .venv-gpu

.PHONY: bench bench-strain check-gpu need-wrk

bench: $(VENV)/.bench need-wrk
	$(BIN)/python benchmarks/serving/compare.py $(BENCH_CASES) $(if $(AGAINST),--against $(AGAINST)) $(ARGS)

bench-strain: $(VENV)/.dev need-wrk
	$(BIN)/python benchmarks/serving/strain.py $(BENCH_CASES) $(ARGS)

check-gpu: $(GPU_VENV)/.ready need-wrk
	$(GPU_VENV)/bin/python benchmarks/serving/gpu_check.py $(BENCH_CASES)

need-wrk:
	@command -v wrk >/dev/null || { echo "This needs wrk: apt-get install wrk" >&2; exit 1; }

$(VENV)/.bench: $(VENV)/.dev
	$(BIN)/pip install --quiet litserve==0.2.19 mosec==0.9.8
	touch $@

$(GPU_VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv --clear $(GPU_VENV)
	$(GPU_VENV)/bin/pip install --quiet --editable . psutil
	$(GPU_VENV)/bin/pip uninstall --quiet --yes onnxruntime
	$(GPU_VENV)/bin/pip install --quiet 'onnxruntime-gpu[cuda,cudnn]>=1.21'
	touch $@
