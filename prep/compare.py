"""Count a corpus once, and score the smoothers, orders and sizes on its test part."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .evaluate import Scores, quick_scores
from .options import SMOOTHERS, Options
from .output import replacing, workspace
from .pipeline import Counted, count_corpus, fitted_predictor, make_model
from .progress import stage
from .prune import TooSmallError
from .runtime import NextwordError, Tables, tables

# Even a small corpus needs a test part here.
LEAST_HOLDOUT = 0.1
SIZE_SHARES = (1 / 2, 1 / 4, 1 / 8, 1 / 16)


def compare(corpus: Counted, options: Options) -> list[Scores]:
    if not corpus.partition.test:
        raise NextwordError("No line fell in the test part; use more text or a larger --holdout.")
    scored: dict[tuple[str, int, float | None], Scores] = {}

    def row(varied: str, smoothing: str, order: int, size: float | None) -> Scores:
        if (smoothing, order, size) not in scored:
            with stage(f"Scoring {smoothing}, order {order}{f', {size:.2f} MB' if size else ''}"):
                model = make_model(corpus, replace(options, smoothing=smoothing, order=order, max_size=size))
                predictor = fitted_predictor(model, corpus.partition)
                scores = quick_scores(predictor, corpus.partition.test, characters=sys.maxsize)
            if scores is None:
                raise NextwordError("No word fell in the test part; use more text or a larger --holdout.")
            scored[smoothing, order, size] = {"size_mb": round(model.megabytes, 3), **scores}
        return {"varied": varied, "smoothing": smoothing, "order": order, **scored[smoothing, order, size]}

    default, top = SMOOTHERS[0], options.order
    orders = [row("order", default, order, None) for order in range(2, top + 1)]
    sizes = [row("size", default, top, None)]
    with suppress(TooSmallError):
        for share in SIZE_SHARES:
            sizes.insert(0, row("size", default, top, share * orders[-1]["size_mb"]))
    # The smoothers meet at a size that each can fill. The unsmoothed one's tables are the smallest.
    smallest = make_model(corpus, replace(options, smoothing="mle")).megabytes
    common_size = min(SIZE_SHARES[0] * orders[-1]["size_mb"], smallest) if len(sizes) > 1 else None
    return [*(row("smoother", smoothing, top, common_size) for smoothing in SMOOTHERS), *orders, *sizes]


def compare_and_keep(paths: Sequence[Path], options: Options, model_folder: Path | None) -> list[Scores]:
    """Compare, and keep the results in the model if it is of the same corpus."""
    folder = tables.choose_folder(model_folder)
    may_keep = model_folder is not None or folder != tables.STARTER
    model = Tables.read(folder) if may_keep else None
    with workspace(folder if may_keep else tables.DEFAULT_FOLDER, may_replace=lambda _: True) as space:
        corpus = count_corpus(paths, options, space.scratch, LEAST_HOLDOUT)
        is_same = model is not None and model.files["spectrum.parquet"] == corpus.summary_files["spectrum.parquet"]
        if model_folder and not is_same:
            raise NextwordError(
                f"{folder} was built from other text or another sample; give the same, or drop --model."
            )
        rows = compare(corpus, options)
        if model and is_same:
            model.manifest["comparison"] = rows
            with replacing(folder / tables.MANIFEST) as partial:
                partial.write_bytes(model.manifest_bytes)
            print(f"The Model tab of {folder} now shows these results.", file=sys.stderr)
    return rows
