"""The HTTP service. Nothing here is public Python API."""
