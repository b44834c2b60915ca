"""`hmn audit`: judgments in, a reviewer's workbook out."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hmn.cli.file_commands import add_file_flags, write_results


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "cases", type=Path, metavar="FILE|DIR", help="a judgment, or a folder, zip or table of them"
    )
    add("--out", type=Path, required=True, metavar="FILE", help="report.xlsx; or .jsonl or .csv")
    add_file_flags(parser)


def run(arguments: Namespace) -> None:
    write_results(arguments, arguments.cases, "analyze", documents=True)
