"""The command line. It only parses: each command's code is imported when it runs, so that --help is instant."""

import argparse
import io
import math
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .options import SMOOTHERS

VERSION = "0.1.0"
SWIFTKEY_URL = "https://d396qusza40orc.cloudfront.net/dsscapstone/dataset/Coursera-SwiftKey.zip"
WHICH_MODEL = "a model folder (default: $NEXTWORD_MODEL, else ./nextword-model if it exists, else the starter)"
_COMMANDS = {
    "fetch": ("download the SwiftKey corpus", ""),
    "build": ("build a model from text", "Coursera-SwiftKey.zip"),
    "suggest": ("print the best words for a text", '"thanks for the "'),
    "evaluate": ("score a model on text that it was not trained on", "letters.txt --json"),
    "compare": ("score smoothers, orders and sizes on one corpus", "reviews.csv --column text"),
    "export-arpa": ("write a model in ARPA format, for KenLM and others", "model.arpa"),
    "bundle": ("stage the app and one model for deployment", "--out site"),
}


def parser_with_examples(program: str, description: str, examples: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(program, **_described(description, [f"{program} {each}" for each in examples]))
    parser.add_argument("--version", action="version", version=f"nextword {VERSION}")
    return parser


def _described(description: str, examples: list[str]) -> dict[str, Any]:
    epilog = "\n  ".join(["examples:", *map(str.strip, examples)])
    return {"description": description, "epilog": epilog, "formatter_class": argparse.RawDescriptionHelpFormatter}


def _sample_size(text: str) -> float:
    with suppress(ValueError):
        if text.endswith("%") and 0 < (percent := float(text[:-1])) <= 100:
            return min(percent / 100, math.nextafter(1, 0))
        if 0 < float(text) < 1 or int(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError("give a share, such as 5%, or a number of lines, such as 5000")


def _add_reading(command: argparse.ArgumentParser, metavar: str) -> None:
    add = command.add_argument
    add("paths", nargs="+", type=Path, metavar=metavar, help="text, CSV, JSON Lines or Parquet files, folders or zips")
    add("--locale", help="which locale to read where there are several (default: en_US)")
    add("--encoding", default="utf-8", help="the text's encoding (default: utf-8)")
    add("--column", help="the column that holds the text, in CSV, JSON Lines and Parquet files")


def _add_counting(command: argparse.ArgumentParser) -> None:
    _add_reading(command, "PATH")
    add = command.add_argument
    add("--order", type=int, default=5, help="the longest n-gram, 2 to 6 (default: 5)")
    add("--prune", type=int, nargs="+", metavar="COUNT", help="by order, drop n-grams seen this often or less")
    add("--sample", type=_sample_size, help="use a share (5%%) or a number of lines (5000) of each source")
    add("--seed", type=int, default=0, help="for the sample and the partition (default: 0)")
    add("--holdout", type=float, metavar="SHARE", help="the lines set aside for fitting and testing; 0 for none")
    add("--memory", type=float, default=2, metavar="GB", help="the most memory to use (default: 2)")
    add("--pretokenized", action="store_true", help="split on white space only, and keep every word as it is")


def make_parser(program: str) -> argparse.ArgumentParser:
    examples = [f"{name} {example}" for name, (_, example) in _COMMANDS.items()]
    parser = parser_with_examples(program, "Build, test and ship nextword models.", examples)
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    fetch, build, suggest, evaluate, compare, export, bundle = (
        subparsers.add_parser(name, help=purpose, **_described(purpose, [f"{program} {name} {example}"]))
        for name, (purpose, example) in _COMMANDS.items()
    )
    fetch.add_argument("--url", default=SWIFTKEY_URL, help="the address of a mirror")
    fetch.add_argument("--out", type=Path, default=Path("Coursera-SwiftKey.zip"), metavar="FILE")

    _add_counting(build)
    add = build.add_argument
    add("--out", type=Path, default=Path("nextword-model"), metavar="DIR", help="default: ./nextword-model")
    add("--max-size", type=float, metavar="MB", help="keep the most useful n-grams that fit in this size")
    add("--smoothing", choices=SMOOTHERS, default=SMOOTHERS[0], help=f"default: {SMOOTHERS[0]}")
    add("--exact", action="store_true", help="do not round the probabilities")
    add("--offensive", type=Path, action="append", default=[], metavar="FILE", help="more words to filter, one a line")
    add("--name", help="what the app calls the model (default: its sources)")
    add("--credit", action="append", default=[], metavar="TEXT", help="a credit for the text; may be repeated")

    suggest.add_argument("text", metavar="TEXT", help="the text before the caret; end it in a space for the next word")
    suggest.add_argument("-k", type=int, default=3, help="how many words (default: 3)")
    suggest.add_argument("--unfiltered", action="store_true", help="allow offensive words")
    _add_reading(evaluate, "FILE")
    _add_counting(compare)
    compare.add_argument("--model", type=Path, metavar="DIR", help="a model of this corpus, to keep the results in")
    export.add_argument("file", type=Path, metavar="FILE")
    bundle.add_argument("--out", type=Path, required=True, metavar="DIR")
    for command in (suggest, evaluate, export, bundle):
        command.add_argument("--model", type=Path, metavar="DIR", help=WHICH_MODEL)
    for command in (suggest, evaluate, compare):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def run_plainly(work: Callable[[], object]) -> None:
    """Run a command so that what the user can mend ends in one sentence, and interruptions clean up."""
    from .runtime import NextwordError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The terminal may lack the corpus's letters.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        work()
    except NextwordError as error:
        sys.exit(str(error))
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        sys.exit(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}; nothing was changed.")
    except MemoryError:
        sys.exit("The machine ran out of memory; lower --memory or use --sample.")
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)


def main(program: str = "nextword-prep", argv: Sequence[str] | None = None) -> None:
    arguments = make_parser(program).parse_args(argv)
    from . import commands

    run_plainly(lambda: getattr(commands, arguments.command.replace("-", "_"))(arguments))
