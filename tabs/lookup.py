"""The Look-up tab: what follows a phrase, in the corpus and in the model."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd
from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, ui

from .figure import Figure
from .studio import Look, Request
from .view import Gallery, view_server, view_ui

if TYPE_CHECKING:
    from model.corpus import Corpus, Followers

ROWS, LONGEST_PHRASE = 12, 200


def _account(found: Followers) -> str:
    text = f"“{found.phrase}” occurs {found.uses:,} times."
    if found.pruned_uses:
        text += f" Pruning removed the rare rows that make up {found.pruned_uses:,} of them."
    return text + (" No word is listed after it." if found.words.empty else "")


def what_follows(corpus: Corpus, look: Look, phrases: tuple[tuple[int, ...] | None, ...], clean: bool) -> Figure:
    from . import charts

    found = [corpus.followers(words, ROWS, clean) for words in dict.fromkeys(phrases) if words]
    notes = [_account(each) for each in found] or ["Type a word or a phrase." * (not phrases)]
    if None in phrases:
        which = "That phrase" if len(phrases) == 1 else "Each phrase" if not found else "The other phrase"
        rare = ", or is so rare that pruning removed it" if corpus.ngram_sizes().diff(axis=1).iloc[:, -1].any() else ""
        notes.append(f"{which} is not in the corpus{rare}.")
    title = "What follows " + (" and ".join(f"“{each.phrase}”" for each in found) or "a phrase")
    listed = [each for each in found if len(each.words)]
    if not listed:
        return Figure(title, note=" ".join(notes))
    frame = pd.concat({each.phrase: each.words for each in listed}, names=["After"]).reset_index(level=0)
    long = frame.melt(["After", "Next word"], ["Corpus share", "Model probability"])
    labels = (
        long["Next word"]
        if len(listed) == 1
        else long["After"].str.split().str[-2:].str.join(" ") + " → " + long["Next word"]
    )
    rows = zip(long["After"], labels, strict=True)
    plot = charts.bars(rows, long["value"], long["variable"], "Chance of coming next", look, shares=True)
    alt = f"Bar chart of corpus shares and model probabilities. {title}: most often {frame['Next word'].iloc[0]}."
    return Figure(title, frame, charts.to_png(plot), alt, " ".join(notes))


@module.ui
def lookup_ui() -> Tag:
    fields = (
        ui.input_text("phrase", "Word or phrase", placeholder="i want"),
        ui.input_text("other", "Compare with (optional)", placeholder="you want"),
    )
    return ui.div(ui.div(*fields, class_="controls"), view_ui("view"))


@module.server
def lookup_server(input: Inputs, output: Outputs, session: Session, gallery: Gallery) -> None:
    def wanted() -> Request:
        texts = (str(text)[-LONGEST_PHRASE:].strip() for text in (input.phrase(), input.other()))
        phrases = tuple(gallery.studio.corpus.find(text) for text in texts if text)
        return gallery.request(what_follows, phrases, gallery.clean())

    view_server("view", gallery.studio, wanted)
