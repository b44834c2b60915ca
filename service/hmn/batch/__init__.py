"""From a file or a folder to a result file."""
