"""The part that every exploration tab has: a view that is drawn only while it is on screen."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module, reactive, render, req, ui

from .figure import Figure
from .studio import Look, Request, Studio


@dataclass(frozen=True)
class Gallery:
    """The shared studio, and how one visitor wants things shown."""

    studio: Studio
    look: Callable[[], Look]
    clean: Callable[[], bool]

    def request(self, make: Callable[..., Figure], *arguments: Hashable) -> Request:
        return Request(make, self.look(), arguments)


def pills(name: str, label: str, choices: dict[str, str]) -> Tag:
    return ui.div(ui.input_radio_buttons(name, label, choices, inline=True), class_="pills")


@module.ui
def view_ui() -> Tag:
    return ui.output_ui("view", class_="view-frame")


@module.server
def view_server(
    input: Inputs, output: Outputs, session: Session, studio: Studio, wanted: Callable[[], Request]
) -> None:
    # An extended task runs outside Shiny's one lock, which every visitor's keystrokes need.
    draw = reactive.ExtendedTask(studio.draw)

    @reactive.effect(priority=1)
    def draw_if_missing() -> None:
        # This runs again when a drawing ends, and then asks for whatever is wanted by that time.
        req(session.clientdata.output_hidden("view") is False)
        if studio.cached(request := wanted()) is None and draw.status() != "running":
            draw.invoke(request)

    @render.ui
    def view() -> ui.HTML:
        html = studio.cached(wanted())
        if html is None:
            draw.status()
            req(False, cancel_output="progress")
        return ui.HTML(html or "")
