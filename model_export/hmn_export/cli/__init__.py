"""The offline subcommands of `hmn`."""
