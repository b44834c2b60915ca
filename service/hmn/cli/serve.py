"""`hmn serve`."""

import argparse

from hmn.server.settings import Settings
from hmn.server.supervisor import serve

METAVARS = {"model": "[NAME=]DIR", "statute": "FILE", "host": "H", "port": "P"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Each flag is a variable too: --max-cases is HMN_MAX_CASES. "
        "HMN_API_KEYS takes keys, separated by commas."
    )
    for name, field in Settings.model_fields.items():
        if field.description:
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                action="append" if name == "model" else "store",
                default=argparse.SUPPRESS,
                metavar=METAVARS.get(name, name.rpartition("_")[2].upper()),
                help=field.description + (f" (default: {field.default})" if field.default else ""),
            )


def run(arguments: argparse.Namespace) -> None:
    flags = {name: v for name, v in vars(arguments).items() if name in Settings.model_fields}
    serve(Settings.read(flags))
