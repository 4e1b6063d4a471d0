"""The choice of phrases that the N-grams and Clouds tabs share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd
from htmltools import Tag
from shiny import Inputs, req, ui

from .figure import Figure

if TYPE_CHECKING:
    from model.corpus import Corpus

ORDERS = {"1": "Words", "2": "2-grams", "3": "3-grams", "4": "4-grams"}


class Selection(NamedTuple):
    order: int
    source: str | None
    how_many: int
    stop_words: bool
    clean: bool

    @property
    def noun(self) -> str:
        return ORDERS[str(self.order)].lower() + ("" if self.stop_words else " without stop words")

    @property
    def title(self) -> str:
        return f"Commonest {self.noun} in {self.source or 'all sources'}"

    def empty(self, corpus: Corpus) -> Figure:
        if not self.stop_words and len(corpus.commonest(*self._replace(stop_words=True))):
            cause = "Each one that the model lists has a stop word in it. Switch stop words on to see them."
        elif self.clean and len(corpus.commonest(*self._replace(clean=False))):
            cause = "Each one has a word that the filter keeps out. The switch is on the Write tab."
        else:
            repeated = " more than once" if any(corpus.manifest["options"]["prune"]) else ""
            cause = f"The text has no run of {self.order} words{repeated}."
        return Figure(self.title, note=f"Nothing to show. {cause}")


def leaders(frame: pd.DataFrame) -> str:
    """For alt text."""
    return ", ".join(f"{row.Phrase} ({row.Count:,})" for row in frame.head(3).itertuples())


def selection_ui(corpus: Corpus, sizes: Sequence[int], default_size: int, stop_words: bool) -> Tag:
    sources = {"all": "All sources", **{str(place): name for place, name in enumerate(corpus.sources)}}
    return ui.div(
        ui.input_select("order", "Length", ORDERS),
        ui.input_select("source", "Source", sources),
        ui.input_select("size", "How many", [str(size) for size in sizes], selected=str(default_size)),
        ui.input_switch("stop_words", "Stop words", stop_words),
        class_="controls",
    )


def read_selection(input: Inputs, corpus: Corpus, sizes: Sequence[int], clean: bool) -> Selection:
    sources = {str(place): name for place, name in enumerate(corpus.sources)}
    req(str(input.order()) in ORDERS, input.size() in map(str, sizes))
    return Selection(
        int(input.order()), sources.get(str(input.source())), int(input.size()), bool(input.stop_words()), clean
    )
