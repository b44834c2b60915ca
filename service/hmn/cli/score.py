"""`hmn score`: a file or a folder of cases in, one file of suggested articles out."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hmn.cli.file_commands import add_file_flags, write_results
from hmn.options import Options


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("cases", type=Path, metavar="FILE", help="a table, a document, a zip or a folder")
    add("--out", type=Path, required=True, metavar="FILE", help="ends in .jsonl, .csv or .xlsx")
    add("--documents", action="store_true", help="read a folder's documents, not only its tables")
    Options.add_flags(parser)
    add_file_flags(parser)


def run(arguments: Namespace) -> None:
    write_results(arguments, arguments.cases, "predict", documents=arguments.documents)
