"""The Corpus tab: the size and shape of the text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, ui

from .figure import Figure
from .studio import Look
from .view import Gallery, pills, view_server, view_ui

if TYPE_CHECKING:
    from model.corpus import Corpus

MOST_BARS = 20


def summary(corpus: Corpus, look: Look) -> Figure:
    from . import charts

    frame = corpus.figures()
    largest = frame[~frame["Source"].str.startswith("All sources")].nlargest(MOST_BARS, "Words")
    png = charts.to_png(charts.bars(largest["Source"], largest["Words"], "Words", "Words", look))
    alt = f"Bar chart of the words in each source. The largest is {largest['Source'].iloc[0]}."
    note = "All the text that was read, before any was held out or pruned. The longest line is in characters."
    return Figure("Sources", frame, png, alt, note)


def line_lengths(corpus: Corpus, look: Look) -> Figure:
    from . import charts

    frame = corpus.line_lengths()
    usual = frame.loc[frame.groupby("Source")["Lines"].idxmax()]
    peaks = ", ".join(f"{row.Words} for {row.Source}" for row in usual.itertuples())
    alt = f"Line chart of line lengths. The commonest number of words is {peaks}."
    png, numbers = charts.to_png(charts.line_lengths(frame, look)), frame.sort_values("Words", kind="stable")
    note = "Lines with words in them. The table starts from the shortest, and the CSV has every length."
    return Figure("Line lengths", numbers, png, alt, note, most_rows=150)


def zipf(corpus: Corpus, look: Look) -> Figure:
    from . import charts

    frame = corpus.ranks()[["Rank", "Count"]]
    alt = f"Line chart of uses by rank, on log scales. They fall from {frame['Count'].max():,} for the commonest word."
    note = "By Zipf's law a word's count is inversely proportional to its rank: a straight line on these scales."
    return Figure("Zipf plot", frame, charts.to_png(charts.zipf(frame, look)), alt, note)


def coverage(corpus: Corpus, look: Look) -> Figure:
    from . import charts

    frame, marks = corpus.ranks()[["Rank", "Coverage"]], corpus.words_to_cover()
    note = "; ".join(f"{row.Rank:,} words cover {row.Coverage:.0%}" for row in marks.itertuples()) + " of the text."
    return Figure(
        "Coverage", frame, charts.to_png(charts.coverage(frame, marks, look)), f"Coverage curve. {note}", note
    )


def pruning(corpus: Corpus, look: Look) -> Figure:
    from . import charts

    frame = corpus.ngram_sizes()
    long = frame.melt("Order")
    plot = charts.bars(
        (f"{order}-grams" for order in long["Order"]), long["value"], long["variable"], "Distinct n-grams", look
    )
    _, counted, kept = frame.sum()
    note = f"Of {counted:,} distinct n-grams in the training lines, {kept:,} are kept."
    return Figure("N-grams before and after pruning", frame, charts.to_png(plot), f"Bar chart by order. {note}", note)


VIEWS = {"Sources": summary, "Line lengths": line_lengths, "Zipf": zipf, "Coverage": coverage, "Pruning": pruning}


@module.ui
def corpus_ui() -> Tag:
    return ui.div(pills("kind", "View", {name: name for name in VIEWS}), view_ui("view"))


@module.server
def corpus_server(input: Inputs, output: Outputs, session: Session, gallery: Gallery) -> None:
    view_server("view", gallery.studio, lambda: gallery.request(VIEWS.get(str(input.kind()), summary)))
