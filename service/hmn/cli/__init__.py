"""The `hmn` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from hmn.errors import HmnError

# Only the chosen command's module is imported, so serving never loads torch.
COMMANDS = {
    "serve": ("hmn.cli.serve", "run the HTTP service"),
    "predict": ("hmn.cli.predict", "suggest articles for one fact"),
    "analyze": ("hmn.cli.analyze", "give each defendant's provisions, and the citation line"),
    "score": ("hmn.cli.score", "suggest articles for a file or a folder of cases"),
    "audit": ("hmn.cli.audit", "check the citations of judgments, and write a workbook"),
    "inspect": ("hmn.cli.inspect", "describe a bundle or one of its articles"),
    "train": ("hmn_export.cli.train", "train a model on labelled cases"),
    "export": ("hmn_export.cli.export", "turn a training run into a bundle"),
    "evaluate": ("hmn_export.cli.evaluate", "measure a bundle on labelled cases"),
    "adapt": ("hmn_export.cli.adapt", "combine borrowed models with a court's own cases"),
}
EXTRA_OF_PACKAGE = {
    "torch": "train",
    "onnx": "train",
    "scipy": "train",
    "ray": "ray",
    "pyarrow": "ray",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        return _dispatch(words)
    except HmnError as error:
        message = str(error)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        message = _in_words(error)
    except ModuleNotFoundError as error:
        if (extra := EXTRA_OF_PACKAGE.get(error.name or "")) is None:
            raise
        message = f"this needs {error.name}: in the checkout, run pip install '.[{extra}]'"
    except KeyboardInterrupt:
        return 130
    print(f"hmn: {message}", file=sys.stderr)
    return 1


def _in_words(error: OSError) -> str:
    cause = error.strerror or str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full: free some space for the output and the temporary folder"
    return f"{error.filename}: {cause}" if error.filename else cause


def _dispatch(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="hmn", description="Statute suggestions for case facts.")
    parser.add_argument("--version", action="version", version=version("hmn"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    return arguments.run(arguments) or 0
