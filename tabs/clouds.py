"""The Clouds tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, ui

from .figure import Figure
from .selection import Selection, leaders, read_selection, selection_ui
from .studio import Look, Request
from .view import Gallery, view_server, view_ui

if TYPE_CHECKING:
    from model.corpus import Corpus

SIZES = (25, 50, 75, 100, 150, 200)


def word_cloud(corpus: Corpus, look: Look, selection: Selection) -> Figure:
    from .cloud import cloud_png

    frame = corpus.commonest(*selection)
    if frame.empty:
        return selection.empty(corpus)
    alt = f"Word cloud. {selection.title}, led by {leaders(frame)}."
    return Figure(selection.title, frame, cloud_png(frame, look), alt, "The commoner a term, the larger it is.")


@module.ui
def clouds_ui(corpus: Corpus) -> Tag:
    return ui.div(selection_ui(corpus, SIZES, 100, stop_words=False), view_ui("view"))


@module.server
def clouds_server(input: Inputs, output: Outputs, session: Session, gallery: Gallery) -> None:
    def wanted() -> Request:
        return gallery.request(word_cloud, read_selection(input, gallery.studio.corpus, SIZES, gallery.clean()))

    view_server("view", gallery.studio, wanted)
