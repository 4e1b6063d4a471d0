"""The part that every exploration tab has: a view that is drawn only while it is on screen."""

import asyncio
from collections.abc import Callable, Hashable
from contextvars import Context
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
    # Not an ExtendedTask: making one inspects the call stack, which stalls every visitor.
    drawings = reactive.Value(0, name="drawings")
    under_way: set[asyncio.Task[None]] = set()

    async def draw(request: Request, number: int) -> None:
        await studio.draw(request)  # Outside Shiny's one lock, which every visitor's inputs need.
        async with reactive.lock():
            under_way.clear()
            drawings.set(number)
            await reactive.flush()

    @render.ui
    def view() -> ui.HTML:
        html = studio.cached(request := wanted())
        if html is None:
            # This runs again when the drawing ends, and then asks for whatever is wanted by that time.
            number = drawings() + 1
            if not under_way:
                under_way.add(asyncio.create_task(draw(request, number), context=Context()))
            req(False, cancel_output="progress")
        return ui.HTML(html or "")
