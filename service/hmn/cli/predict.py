"""`hmn predict`."""

import argparse
import sys
from pathlib import Path

import orjson

from hmn.errors import InputError
from hmn.options import Options
from hmn.predictor import Predictor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", help="the fact; - reads standard input, which no history keeps")
    add("--model", metavar="DIR", help="default: the shipped bundle")
    add("--statute", type=Path, metavar="FILE", help="adds the articles' wording")
    add("--thresholds", type=Path, metavar="FILE", help="the court's own thresholds")
    Options.add_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    try:
        fact = sys.stdin.buffer.read().decode() if arguments.text == "-" else arguments.text
    except UnicodeDecodeError:
        raise InputError("standard input is not UTF-8: convert it, or use hmn score") from None
    query = Options.from_flags(arguments).query(fact)
    predictor = Predictor.load(
        arguments.model, threads=1, statute=arguments.statute, thresholds=arguments.thresholds
    )
    (prediction,) = predictor.answer([query])
    print(orjson.dumps(prediction, option=orjson.OPT_INDENT_2).decode())
