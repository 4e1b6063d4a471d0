"""The Write tab. Its behaviour is in www/; its requests are answered in keystrokes.py."""

from __future__ import annotations

from typing import TYPE_CHECKING

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, reactive, ui

if TYPE_CHECKING:
    from model.corpus import Corpus

EXAMPLES = {
    "en": ["Thanks for the", "I can't wait to", "What do you", "It would be nice if"],
    "de": ["Vielen Dank für", "Ich freue mich", "Das ist ja"],
    "fi": ["Kiitos kaikille", "En ole", "Hyvää"],
    "ru": ["Спасибо за", "Я не", "В конце"],
}


def _button(label: str, name: str | None = None) -> Tag:
    return ui.tags.button(label, id=name, type="button", class_="plain")


def _switch(label: str, name: str) -> Tag:
    box = ui.tags.input(id=name, type="checkbox", class_="form-check-input", role="switch", data_shiny_no_bind_input="")
    return ui.tags.label(box, label, class_="switch form-switch")


def _slots(name: str, label: str, first_key: int) -> Tag:
    buttons = (
        ui.tags.button(
            ui.span(class_="word"), ui.tags.kbd(aria_hidden="true"), type="button", data_word="", data_key=key
        )
        for key in range(first_key, first_key + 3)
    )
    return ui.div(*buttons, id=name, role="group", aria_label=label, class_="slots")


def _panel(name: str, title: str, *content: Tag) -> Tag:
    return ui.tags.details(ui.tags.summary(title), ui.div(*content), id=name, class_="panel")


def _explanation() -> Tag:
    header = ui.tags.tr(*(ui.tags.th(name) for name in ("Word", "Probability", "Context matched", "Backed off")))
    return _panel(
        "explanation",
        "Why these words?",
        ui.p("Likeliest continuation: ", _button("", "continuation")),
        ui.tags.table(ui.tags.thead(header), ui.tags.tbody(), class_="numbers"),
    )


def _words() -> Tag:
    field = ui.tags.input(
        id="word", type="text", class_="form-control", placeholder="Find or add a word", aria_label="A word",
        autocomplete="off", autocapitalize="off", data_shiny_no_bind_input="",
    )  # fmt: skip
    return _panel(
        "words",
        "My words and settings",
        ui.div(_switch("Learn my words", "learning"), _switch("Keep offensive words out", "filter"), class_="row-of"),
        ui.div(field, _button("Add", "add-word"), _button("Hide", "hide-word"), class_="row-of word-form"),
        ui.p(id="words-status", role="status", class_="quiet"),
        ui.tags.ul(id="word-list", aria_label="My words"),
        ui.div(
            _button("Learn from a text file…", "feed"),
            _button("Export", "export-words"),
            _button("Import…", "import-words"),
            _button("Erase everything", "erase"),
            class_="row-of",
        ),
        ui.p("A word is learned at its second use. This browser keeps 5,000 words and 10,000 phrases.", class_="quiet"),
    )


@module.ui
def write_ui(corpus: Corpus) -> Tag:
    manifest = corpus.manifest
    examples = EXAMPLES.get(manifest["corpus"]["language"], [])
    editor = ui.tags.textarea(
        id="editor", placeholder="Start typing…", aria_label="Your text", aria_describedby="keys", autocomplete="off",
        lang=manifest["corpus"]["language"], dir="auto", data_shiny_no_bind_input="",
    )  # fmt: skip
    return ui.div(
        ui.div(
            editor,
            ui.div(_slots("suggestions", "Suggestions", 1), _slots("following", "Next words", 4), id="bar"),
            class_="sheet",
        ),
        ui.div(
            ui.p(ui.tags.strong("0", id="saved"), " keys saved"),
            ui.div(*(_button(label, label.lower()) for label in ("Copy", "Download", "Clear")), class_="row-of"),
            class_="toolbar",
        ),
        ui.p(
            ui.tags.kbd("Tab"), " takes the marked word. ", ui.tags.kbd("Esc"), " then ", ui.tags.kbd("Tab"),
            " leaves the box.", id="keys", class_="quiet",
        ),
        ui.div(*map(_button, examples), id="examples", class_="row-of"),
        _explanation(),
        _words(),
        ui.p(
            "What you type, and your own words, are sent to the server to get suggestions. It holds them in memory "
            "while you are connected, and never logs or stores them. They are saved only in this browser.",
            class_="quiet",
        ),
        ui.p(
            "Model: ", ui.tags.strong(manifest["name"]), f", built from {manifest['corpus']['words']:,} words.",
            id="model-name", class_="quiet",
        ),
        ui.div(id="announcer", aria_live="polite", class_="visually-hidden"),
    )  # fmt: skip


@module.server
def write_server(input: Inputs, output: Outputs, session: Session) -> None:
    @reactive.effect
    async def announce() -> None:
        await session.send_custom_message("nextword-ready", {})
