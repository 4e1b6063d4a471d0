"""Answers the Write tab's requests on Shiny's own socket, before Shiny sees them.

After any message, Shiny sends a flush to every connected visitor, so with its message handlers the
cost of a keystroke grows with the number of visitors: at 50 it is half of the processor. Requests and
responses keep the form of `Shiny.shinyapp.makeRequest`, so hosts and proxies see nothing new.
"""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

if TYPE_CHECKING:
    from model.visit import Visit

OURS = '{"method":"nextword",'


class Keystrokes:
    """ASGI middleware. Each socket has one Visit, which goes when the socket does."""

    def __init__(self, app: ASGIApp, new_visit: Callable[[], Visit]) -> None:
        self._app, self._new_visit = app, new_visit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        visit = self._new_visit()

        async def receive_the_rest() -> Message:
            while ((message := await receive()).get("text") or "").startswith(OURS):
                with suppress(OSError, RuntimeError):  # She has left; the next message says so.
                    await send(
                        {"type": "websocket.send", "text": json.dumps({"response": respond(visit, message["text"])})}
                    )
                await asyncio.sleep(0)  # A flood from one visitor must not keep the others waiting.
            return message

        return await self._app(scope, receive_the_rest, send)


def respond(visit: Visit, text: str) -> dict[str, Any]:
    tag = None
    try:
        request = json.loads(text)
        tag = int(request["tag"])
        return {"tag": tag, "value": visit.handle(*request["args"])}
    except Exception as error:  # The cause goes to her alone, and to no log: it may hold what she typed.
        return {"tag": tag, "error": str(error)}
