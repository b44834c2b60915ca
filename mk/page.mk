.PHONY: screenshot

screenshot: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python tests/page/screenshot.py
