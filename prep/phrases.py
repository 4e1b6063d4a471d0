"""The commonest phrases of each order: for each group of sources and for all, with stop words and without."""

from dataclasses import dataclass

import numpy as np

from .lexicon import CONTENT_WORD, NOT_WORD, STOP_WORD
from .runtime import Array

LONGEST_PHRASE = 4
# Clouds show up to 200; the rest make up for those that the filter hides.
LIST_LENGTH = 240


@dataclass(frozen=True)
class Phrases:
    words: Array
    """A row of token ids for each phrase."""
    counts: Array
    """A row of counts for each phrase, by group of sources."""
    kinds: Array


class PhraseBoard:
    """The leaders so far. Phrases arrive in alphabetical order, and of equals the first stays."""

    def __init__(self, order: int, groups: int, least_count: int) -> None:
        self.order, self.groups = order, groups
        self.leaders = Phrases(np.zeros((0, order), np.uint32), np.zeros((0, groups), int), np.zeros(0, np.uint8))
        # By kind, the count that a phrase needs to have a chance. A thread may read a stale, lower one.
        self._floors = np.full(3, least_count)
        self._floors[NOT_WORD] = np.iinfo(int).max

    def may_enter(self, totals: Array, kinds: Array) -> Array:
        return np.flatnonzero(totals >= self._floors.take(kinds))

    def add(self, new: Phrases) -> None:
        if not len(new.kinds):
            return
        words, counts, kinds = (
            np.concatenate([getattr(self.leaders, name), getattr(new, name)]) for name in ("words", "counts", "kinds")
        )
        leads = np.zeros(len(kinds), bool)
        for least_kind in (STOP_WORD, CONTENT_WORD):
            last_places = []
            for column in (*counts.T, counts.sum(axis=1)):
                entrants = np.flatnonzero((kinds >= least_kind) & (column > 0))
                best = entrants[np.argsort(-column[entrants], kind="stable")[:LIST_LENGTH]]
                leads[best] = True
                last_places.append(column[best[-1]] if len(best) == LIST_LENGTH else 0)
            self._floors[least_kind] = max(self._floors[least_kind], min(last_places) + 1)
        self.leaders = Phrases(words[leads], counts[leads], kinds[leads])
