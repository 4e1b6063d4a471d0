"""Each command, from its parsed arguments to its output. Imports are local, so each pays only for its own."""

import json
from argparse import Namespace
from dataclasses import fields
from typing import Any

from .options import Options, Reading
from .runtime import NextwordError, Predictor, Tables, offensive, tables


def _options(arguments: Namespace, **others: Any) -> Options:
    given = {field.name: getattr(arguments, field.name) for field in fields(Options) if field.name in arguments}
    try:
        reading = Reading(arguments.locale, arguments.encoding, arguments.column)
        return Options(**{**given, "reading": reading, **others})
    except ValueError as error:
        raise NextwordError(f"{error}.") from None


def fetch(arguments: Namespace) -> None:
    from .fetch import download

    is_new = download(arguments.url, arguments.out)
    print(f"{arguments.out} is {'downloaded and verified' if is_new else 'already here and whole'}.")


def build(arguments: Namespace) -> None:
    from . import pipeline, report
    from .read import read_text

    entries = [entry for path in arguments.offensive for entry in offensive.parse_list(read_text(path))]
    options = _options(arguments, offensive=entries, credits=arguments.credit)
    print(report.build_summary(pipeline.build(arguments.paths, arguments.out, options), arguments.out))


def suggest(arguments: Namespace) -> None:
    found = Predictor.load(arguments.model, clean=not arguments.unfiltered).suggest(arguments.text, arguments.k)
    if arguments.json:
        print(json.dumps([each._asdict() for each in found], ensure_ascii=False))
    else:
        print("".join(f"{word}\t{probability:.3g}\n" for word, probability in found), end="")


def evaluate(arguments: Namespace) -> None:
    from . import report
    from .evaluate import evaluate_files

    result = evaluate_files(arguments.model, arguments.paths, _options(arguments).reading)
    print(json.dumps(result, indent=1) if arguments.json else report.evaluation(result))


def compare(arguments: Namespace) -> None:
    from . import report
    from .compare import compare_and_keep

    rows = compare_and_keep(arguments.paths, _options(arguments), arguments.model)
    print(json.dumps(rows, indent=1) if arguments.json else report.comparison(rows))


def export_arpa(arguments: Namespace) -> None:
    from .arpa import write_arpa

    write_arpa(Tables.read(tables.choose_folder(arguments.model)), arguments.file)
    print(f"Wrote {arguments.file}.")


def bundle(arguments: Namespace) -> None:
    from . import report
    from .bundle import stage_bundle

    print(report.bundle_summary(stage_bundle(tables.choose_folder(arguments.model), arguments.out)))
