"""`hmn export`."""

import argparse
from pathlib import Path

from hmn.bundle.folder import Bundle, check_replaceable
from hmn_export.export.bundling import export
from hmn_export.training.run_folder import RunFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="RUN", help="what hmn train wrote")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the bundle")


def run(arguments: argparse.Namespace) -> None:
    check_replaceable(arguments.out)
    export(RunFolder(arguments.folder).load_finished(), arguments.out)
    bundle = Bundle.read(arguments.out.resolve())
    megabytes = sum(map(len, bundle.files.values())) / 1e6
    print(f"wrote {arguments.out}: version {bundle.version}, {megabytes:.1f} MB")
