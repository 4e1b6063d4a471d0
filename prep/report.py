"""What the commands print."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .runtime import Tables

if TYPE_CHECKING:
    from .bundle import Bundle

MOST_SOURCES_LISTED = 20


def table(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    """Columns of text, the first flush left and the others flush right."""
    cells = [["–" if cell is None else cell if isinstance(cell, str) else f"{cell:,}" for cell in row] for row in rows]
    lines = [list(header), *cells]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join("  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]) for line in lines)


def build_summary(model: Tables, out: Path) -> str:
    manifest, figures = model.manifest, model.table("sources").to_pylist()
    if len(figures) > MOST_SOURCES_LISTED:
        figures = [row for row in figures if row["source"] is None]
    sources = [
        [(row["source"] or "all") + " (sample)" * row["sampled"], row["lines"], row["words"], row["distinct_words"]]
        for row in figures
    ]
    ngrams = zip(map(str, range(1, 7)), manifest["ngrams"]["counted"], manifest["ngrams"]["kept"], strict=False)
    return "\n\n".join(
        [
            table(["Source", "Lines", "Words", "Distinct"], sources),
            _lines_accounted_for(figures, manifest["corpus"]["lines"]),
            table(["Order", "Counted", "Kept"], list(ngrams)),
            "\n".join([*_notes(model), f"Wrote {out} ({model.megabytes:.2f} MB)."]),
        ]
    )


def _lines_accounted_for(figures: list[dict[str, Any]], used: dict[str, int]) -> str:
    whole = next(row for row in figures if row["source"] is None)
    parts = {
        "trained on": used["training"],
        "held out": used["held_out"],
        "for testing": used["test"],
        "blank": whole["blank_lines"],
        "not sampled": whole["lines"] - whole["blank_lines"] - sum(used.values()),
    }
    return f"Of {whole['lines']:,} lines: {', '.join(f'{lines:,} {fate}' for fate, lines in parts.items() if lines)}."


def _notes(model: Tables) -> list[str]:
    manifest, notes = model.manifest, []
    if orders := manifest["smoothing"].get("fallback_orders"):
        notes.append(
            f"The counts give no valid discounts, so order {', '.join(map(str, orders))} uses the fallback 0.5, 1, 1.5."
        )
    if "weights" in manifest["smoothing"] and not manifest["corpus"]["lines"]["held_out"]:
        notes.append("No text was held out, so the weights are not fitted; pass --holdout 0.1 to fit them.")
    if manifest["pruned_by_gain"]:
        notes.append("The least useful n-grams were dropped to fit the size.")
    elif manifest["options"]["max_size"]:
        notes.append(f"Everything fits in {manifest['options']['max_size']:g} MB.")
    if scores := manifest["scores"]:
        notes.append(
            f"On {scores['words']:,} test words: top-1 {scores['top1']:.1f}%, top-3 {scores['top3']:.1f}%, "
            f"keys saved {scores['keys_saved']:.1f}%."
        )
    return notes


_SCORE_HEADER = ["Top-1 % (95%)", "Top-3 % (95%)", "Keys saved %", "Perplexity", "Unknown %"]


def _score_cells(scores: dict[str, Any]) -> list[Any]:
    shares = ["{:.2f} ({:.1f}–{:.1f})".format(scores[top], *scores[f"{top}_interval"]) for top in ("top1", "top3")]
    return [*shares, f"{scores['keys_saved']:.2f}", scores["perplexity"], f"{scores['unknown_rate']:.2f}"]


def evaluation(result: dict[str, Any]) -> str:
    named = [*result["files"].items(), ("overall", result["overall"])]
    rows = [[name, each["words"], *_score_cells(each), each["mean_us"], each["p99_us"]] for name, each in named]
    cost = f"The model takes {result['size_mb']} MB on disk and {result['memory_mb']} MB of memory."
    return f"{table(['File', 'Words', *_SCORE_HEADER, 'Mean µs', 'p99 µs'], rows)}\n\n{cost}"


def comparison(rows: list[dict[str, Any]]) -> str:
    header, sections = ["Smoothing", "Order", "MB", *_SCORE_HEADER], []
    for varied in dict.fromkeys(row["varied"] for row in rows):
        chosen = (row for row in rows if row["varied"] == varied)
        cells = [[row["smoothing"], row["order"], f"{row['size_mb']:.2f}", *_score_cells(row)] for row in chosen]
        sections.append(f"By {varied}\n{table(header, cells)}")
    return "\n\n".join([*sections, f"Scored on {rows[0]['words']:,} test words."])


def bundle_summary(bundle: "Bundle") -> str:
    deploy = f"rsconnect deploy manifest {shlex.quote(str(bundle.folder / 'manifest.json'))} --title nextword"
    return (
        f"Staged {bundle.folder}: {bundle.megabytes:.1f} MB. The app took {bundle.memory_megabytes:.0f} MB "
        "of memory with every view drawn.\n\n"
        f"Deploy to shinyapps.io:\n  {deploy} --name ACCOUNT\n"
        f"Deploy to Posit Connect Cloud:\n  {deploy} --connect-cloud"
    )
