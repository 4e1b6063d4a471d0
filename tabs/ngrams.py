"""The N-grams tab: the commonest phrases, and those that set each source apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, ui

from .figure import Figure
from .selection import Selection, leaders, read_selection, selection_ui
from .studio import Look, Request
from .view import Gallery, pills, view_server, view_ui

if TYPE_CHECKING:
    from model.corpus import Corpus

SIZES = range(5, 51, 5)


def commonest(corpus: Corpus, look: Look, selection: Selection) -> Figure:
    from . import charts

    frame = corpus.commonest(*selection)
    if frame.empty:
        return selection.empty(corpus)
    alt = f"Bar chart. {selection.title}, led by {leaders(frame)}."
    png = charts.to_png(charts.phrase_bars(frame, look))
    return Figure(selection.title, frame, png, alt, "Pick a phrase in the table to see what follows it.")


def distinctive(corpus: Corpus, look: Look, selection: Selection) -> Figure:
    from . import charts

    title = f"The {selection.noun} that set {selection.source or 'each source'} apart"
    sources = corpus.line_lengths()["Source"].nunique()
    if sources < 2:
        return Figure(title, note="Nothing to compare: this corpus has one source. Each file of a build is a source.")
    frame = corpus.distinctive(*selection)
    if frame.empty:
        return Figure(title, note="Nothing to show: no common phrase of this kind is used more here than elsewhere.")
    rows = zip(frame["Source"], frame["Phrase"], strict=True)
    plot = charts.bars(rows, frame["Times as often"], frame["Source"], "Times as often as elsewhere", look)
    alt = f"Bar chart. {title}, such as {leaders(frame.drop_duplicates('Source'))}."
    return Figure(
        title, frame, charts.to_png(plot), alt, "Common phrases, by their rate here over their rate elsewhere."
    )


@module.ui
def ngrams_ui(corpus: Corpus) -> Tag:
    kinds = pills("kind", "View", {"commonest": "Commonest", "distinctive": "Compare sources"})
    return ui.div(kinds, selection_ui(corpus, SIZES, 20, stop_words=True), view_ui("view"))


@module.server
def ngrams_server(input: Inputs, output: Outputs, session: Session, gallery: Gallery) -> None:
    def wanted() -> Request:
        selection = read_selection(input, gallery.studio.corpus, SIZES, gallery.clean())
        return gallery.request(distinctive if input.kind() == "distinctive" else commonest, selection)

    view_server("view", gallery.studio, wanted)
