"""The Model tab: the model's card, its scores, and how it compares with other choices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pandas as pd
from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, ui

from .figure import Figure
from .studio import Look
from .view import Gallery, pills, view_server, view_ui

if TYPE_CHECKING:
    from model.corpus import Corpus

HOW_IT_WORKS = (
    "The model has counted every short run of words in its corpus. To predict, it looks for the last few words "
    "you typed and sees what followed them. Long runs are precise but rare, so it also backs off to shorter ones, "
    "down to single words.",
    "Smoothing decides how far each length is trusted. Kneser-Ney takes a little from every count and shares it "
    "among words that follow many different words. Your own text then raises the words and pairs you have used.",
)
COMPARISONS = {"smoother": "Smoothers", "order": "Orders", "size": "Sizes"}


def _facts(title: str, facts: dict[str, Any]) -> Tag:
    rows = [tag for name, value in facts.items() if value for tag in (ui.tags.dt(name), ui.tags.dd(value))]
    return ui.tags.section(ui.h2(title), ui.tags.dl(*rows), class_="view")


def _card(corpus: Corpus) -> Tag:
    manifest = corpus.manifest
    options, smoothing, text = manifest["options"], manifest["smoothing"], manifest["corpus"]
    discounts = [
        ui.div(f"order {order}: {', '.join(f'{value:.2f}' for value in values) or 'none'}")
        for order, values in enumerate(smoothing.get("discounts", []), 1)
    ]
    others = [name for name in ("max_size", "sample", "holdout", "seed", "exact", "pretokenized") if options[name]]
    facts = {
        "Corpus": f"{text['words']:,} words: {', '.join(text['sources'])}",
        "Size": f"{corpus.model.tables.megabytes:.1f} MB, {sum(manifest['ngrams']['kept']):,} n-grams",
        "Method": f"{options['smoothing']}, order {options['order']}",
        "Pruning": f"counts {' '.join(map(str, options['prune']))}" + ", then by gain" * manifest["pruned_by_gain"],
        "Options": ", ".join(f"{name.replace('_', '-')} {options[name]}" for name in others),
        "Discounts": discounts,
        "Weights": ", ".join(f"{weight:.2f}" for weight in smoothing.get("weights", [])),
        "Credits": [ui.p(credit, class_="mb-1") for credit in manifest["credits"]],
    }
    return _facts(manifest["name"], facts)


def _scores(scores: dict[str, Any] | None) -> Tag:
    if scores is None:
        return _facts(
            "Scores", {"Not scored": "No text was set aside for testing. Build with --holdout 0.1 to score it."}
        )
    share = "{:.1f}% ({:.1f}–{:.1f})"
    facts = {
        "First slot": share.format(scores["top1"], *scores["top1_interval"]),
        "Any slot": share.format(scores["top3"], *scores["top3_interval"]),
        "Keys saved": f"{scores['keys_saved']:.1f}%",
        "Perplexity": scores["perplexity"]
        and f"{scores['perplexity']:.0f}, without the {scores['unknown_rate']}% unknown",
        "Scored on": f"{scores['words']:,} words of its corpus that it was not trained on; 95% intervals",
    }
    return _facts("Scores", facts)


def comparison(corpus: Corpus, look: Look, varied: str) -> Figure:
    from . import charts

    title = f"{COMPARISONS[varied]} compared"
    rows = [row for row in corpus.manifest["comparison"] or [] if row["varied"] == varied]
    if not rows:
        return Figure(
            title, note="No comparison was run. Run the compare command on this model's corpus to see one here."
        )
    names = {"smoothing": "Smoothing", "order": "Order", "size_mb": "MB", "top1": "Top-1 %", "top3": "Top-3 %"}
    frame = pd.DataFrame(rows).rename(columns=names)[list(names.values())]
    frame[["From", "To"]] = [row["top3_interval"] for row in rows]
    frame[["Keys saved %", "Perplexity"]] = [(row["keys_saved"], row["perplexity"] or float("nan")) for row in rows]
    x = {"smoother": "Smoothing", "order": "Order", "size": "MB"}[varied]
    if varied == "smoother":
        labels = frame[x] + frame["Top-3 %"].map("  {:.1f}".format)
        plot = charts.bars(labels, frame["Top-3 %"], "", "Top-3 %", look)
    else:
        plot = charts.accuracy(frame, x, look)
    alt = f"Chart of top-3 accuracy by {varied}: " + ", ".join(
        frame[x].astype(str) + frame["Top-3 %"].map(" gives {}%".format)
    )
    note = (
        f"How often the next word is in a slot, on {rows[0]['words']:,} test words. From and To are its 95% interval."
    )
    return Figure(title, frame, charts.to_png(plot), alt, note)


@module.ui
def lab_ui(corpus: Corpus) -> Tag:
    account = ui.tags.section(ui.h2("How prediction works"), *map(ui.p, HOW_IT_WORKS), class_="view")
    return ui.div(
        _card(corpus), _scores(corpus.manifest["scores"]), pills("kind", "View", COMPARISONS), view_ui("view"), account
    )


@module.server
def lab_server(input: Inputs, output: Outputs, session: Session, gallery: Gallery) -> None:
    def varied() -> str:
        return next((name for name in COMPARISONS if name == input.kind()), "smoother")

    view_server("view", gallery.studio, lambda: gallery.request(comparison, varied()))
