"""Every kind of view in turn, for measuring and testing them all."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .clouds import word_cloud
from .corpus import VIEWS
from .figure import Figure
from .lab import COMPARISONS, comparison
from .lookup import what_follows
from .ngrams import commonest, distinctive
from .selection import Selection
from .studio import Look

if TYPE_CHECKING:
    from model.corpus import Corpus

WIDE = Look(dark=False, narrow=False)


def every_view(corpus: Corpus, look: Look = WIDE) -> Iterator[Figure]:
    for view in VIEWS.values():
        yield view(corpus, look)
    for order in (1, 3):
        yield commonest(corpus, look, Selection(order, None, 20, stop_words=True, clean=True))
        yield distinctive(corpus, look, Selection(order, None, 20, stop_words=True, clean=True))
        yield word_cloud(corpus, look, Selection(order, None, 100, stop_words=False, clean=True))
    words = corpus.commonest(1, None, 2, stop_words=True, clean=True)["Phrase"]
    yield what_follows(corpus, look, tuple(map(corpus.find, words)), clean=True)
    for varied in COMPARISONS:
        yield comparison(corpus, look, varied)
