"""Offline work: reading cases, training, evaluation, transfer and ONNX export."""
