"""Where views are drawn: on one thread, away from the typing, and into a cache that all visitors share."""

from __future__ import annotations

import asyncio
import gc
import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from .figure import Figure, to_html

if TYPE_CHECKING:
    from model.corpus import Corpus

CACHE_CHARACTERS = 10_000_000


class Look(NamedTuple):
    dark: bool
    narrow: bool


@dataclass(frozen=True)
class Request:
    """A view: `make(corpus, look, *arguments)`. Requests are the cache's keys, so they never hold typed text."""

    make: Callable[..., Figure]
    look: Look
    arguments: tuple[Hashable, ...]


class Studio:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._thread = ThreadPoolExecutor(1, "studio")  # One, because plotnine is not thread-safe.
        self._cache: OrderedDict[Request, str] = OrderedDict()
        self._warming: Future[None] | None = None

    def warm_up(self) -> Future[None]:
        """Load the plotting libraries in the background, once."""
        self._warming = self._warming or self._thread.submit(_load_libraries)
        return self._warming

    def cached(self, request: Request) -> str | None:
        if request in self._cache:
            self._cache.move_to_end(request)
        return self._cache.get(request)

    async def draw(self, request: Request) -> None:
        self._cache[request] = await asyncio.wrap_future(self._thread.submit(self.html, request))
        while len(self._cache) > 1 and sum(map(len, self._cache.values())) > CACHE_CHARACTERS:
            self._cache.popitem(last=False)

    def html(self, request: Request) -> str:
        try:
            return to_html(request.make(self.corpus, request.look, *request.arguments))
        except Exception:
            logging.getLogger(__name__).exception("A view could not be drawn")
            return to_html(Figure("This view could not be drawn", note="The server's log has the cause."))


def _load_libraries() -> None:
    from . import charts, cloud

    frame, look = pd.DataFrame({"Phrase": ["a", "b"], "Count": [2, 1]}), Look(dark=False, narrow=True)
    charts.to_png(charts.phrase_bars(frame, look))
    cloud.cloud_png(frame, look)
    gc.freeze()  # Otherwise every full collection walks the libraries' objects, and stalls the typing.
