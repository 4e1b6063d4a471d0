"""The page: its header, and the tabs joined."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from htmltools import Tag
from shiny import Inputs, Outputs, Session, reactive, ui

from .clouds import clouds_server, clouds_ui
from .corpus import corpus_server, corpus_ui
from .lab import lab_server, lab_ui
from .lookup import lookup_server, lookup_ui
from .ngrams import ngrams_server, ngrams_ui
from .studio import Look, Studio
from .view import Gallery
from .write import write_server, write_ui

if TYPE_CHECKING:
    from model.corpus import Corpus


def page_ui(corpus: Corpus) -> Tag:
    head = ui.head_content(
        # With this, a phone's keyboard shrinks the page, and the slots stay above it.
        ui.tags.meta(
            name="viewport", content="width=device-width, initial-scale=1, interactive-widget=resizes-content"
        ),
        ui.tags.link(rel="icon", href="icon.svg"),
        ui.tags.link(rel="stylesheet", href="page.css"),
        ui.tags.link(rel="stylesheet", href="write.css"),
        ui.tags.script(type="module", src="main.js"),
    )
    header = ui.tags.header(
        ui.h1(ui.tags.img(src="icon.svg", alt="", width=30, height=30), "nextword"),
        ui.p("Type less. It knows what comes next.", class_="tagline"),
        ui.input_dark_mode(),
    )
    tabs = ui.navset_underline(
        ui.nav_panel("Write", write_ui("write", corpus)),
        ui.nav_panel("Corpus", corpus_ui("corpus")),
        ui.nav_panel("N-grams", ngrams_ui("ngrams", corpus)),
        ui.nav_panel("Clouds", clouds_ui("clouds", corpus)),
        ui.nav_panel("Look-up", lookup_ui("lookup")),
        ui.nav_panel("Model", lab_ui("lab", corpus)),
        id="tab",
    )
    offline = ui.p(id="notice", role="status")
    return ui.page_bootstrap(head, header, ui.tags.main(tabs, offline), title="nextword", lang="en")


def page_server(corpus: Corpus) -> Callable[[Inputs, Outputs, Session], None]:
    studio = Studio(corpus)

    def server(input: Inputs, output: Outputs, session: Session) -> None:
        @reactive.calc
        def look() -> Look:
            return Look(dark=input.dark() is True, narrow=input.narrow() is True)

        studio.warm_up()
        gallery = Gallery(studio, look, clean=lambda: input.clean() is not False)
        write_server("write")
        unopened = {
            "Corpus": ("corpus", corpus_server),
            "N-grams": ("ngrams", ngrams_server),
            "Clouds": ("clouds", clouds_server),
            "Look-up": ("lookup", lookup_server),
            "Model": ("lab", lab_server),
        }

        @reactive.effect
        def start_tab() -> None:
            """Most visitors only write, and should not pay for the other tabs."""
            if (tab := str(input.tab())) in unopened:
                name, tab_server = unopened.pop(tab)
                tab_server(name, gallery)

    return server
