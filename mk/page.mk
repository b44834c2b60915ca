.PHONY: screenshot

screenshot: $(VENV)/.dev
	PYTHONPATH=tests/support $(BIN)/python tests/page/screenshot.py
