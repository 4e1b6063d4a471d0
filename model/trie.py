"""The n-gram tables as a trie in columns, and the exact search for the likeliest words.

Rows of a level are sorted by context and then by word id, so the words that follow a context are
a slice of the next level, and those with a typed prefix are a slice of that. A word's probability
is the stored one at the longest context that has it, times the back-off weights of the longer ones.
"""

from array import array
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from .tables import Array, Tables, ngram_table

# Sorting in Python beats the cost of a NumPy call up to about this many rows.
NARROW = 24
# Wider slices have their best few rows worked out once, and kept.
BEST_FEW = 12
KEPT_SLICES = 1 << 14

Node = tuple[int, ...]
"""Where a text has led: the row of its last word, of its last two words, and so on while they exist."""
Span = tuple["Level", int, int, float]
"""The rows that follow one suffix of the context, and the back-off weight that leads to them."""


class Level:
    """The n-grams of one order. Memoryviews give single values several times faster than arrays do."""

    def __init__(self, tables: Tables, order: int) -> None:
        name = ngram_table(order)
        self.order = order
        self._probabilities = tables.column(name, "probability")
        self.probability: memoryview[float] = self._probabilities.data  # type: ignore[assignment]
        self.word = tables.column(name, "word").data
        if order < tables.order:
            self.backoff: memoryview[float] = tables.column(name, "backoff").data  # type: ignore[assignment]
            first_child = np.zeros(len(self.word) + 1, np.uint32)
            np.cumsum(tables.column(name, "children"), out=first_child[1:])
            self.first_child = first_child.data
        self._best = lru_cache(KEPT_SLICES)(self._find_best)

    def find(self, word: int, low: int, high: int) -> int:
        """The row of the word within a slice, or -1."""
        row = bisect_left(self.word, word, low, high)
        return row if row < high and self.word[row] == word else -1

    def ranked(self, low: int, high: int) -> Iterable[int]:
        """The rows of a slice, likeliest first; equals in alphabetical order."""
        if high - low <= NARROW:
            return sorted(range(low, high), key=self.probability.__getitem__, reverse=True)
        return self._ranked_lazily(low, high)

    def _ranked_lazily(self, low: int, high: int) -> Iterator[int]:
        given, count = 0, BEST_FEW
        while given < high - low:
            yield from self._best(low, high, count)[given:]
            given, count = count, 4 * count

    def _find_best(self, low: int, high: int, count: int) -> Sequence[int]:
        return array("I", best_first(self._probabilities, low, high, count))  # Small, and not garbage-collected.


def best_first(values: Array, low: int, high: int, count: int) -> list[int]:
    """The places of the largest values in a slice."""
    part = values[low:high]
    if len(part) <= 16 * count:
        rows = (-part).argsort(kind="stable")
    else:
        rows = np.flatnonzero(part >= np.partition(part, -count)[-count])
        rows = rows[(-part[rows]).argsort(kind="stable")]
    return [low + row for row in rows[:count].tolist()]


class Trie:
    def __init__(self, tables: Tables) -> None:
        self.levels = [Level(tables, order) for order in range(1, tables.order + 1)]
        self._steps = list(zip(self.levels, self.levels[1:-1], strict=False))

    def advance(self, node: Node, word: int) -> Node:
        """The node after one more word."""
        rows = [word]
        for row, (level, longer) in zip(node, self._steps, strict=False):
            child = longer.find(word, level.first_child[row], level.first_child[row + 1])
            if child < 0:
                break  # Every suffix of a stored n-gram is stored, so no longer one exists either.
            rows.append(child)
        return tuple(rows)

    def spans(self, node: Node) -> list[Span]:
        """What may follow the node, from its longest context down to none."""
        levels, spans, weight = self.levels, [], 1.0
        for length in range(len(node), 0, -1):
            level, row = levels[length - 1], node[length - 1]
            low, high = level.first_child[row], level.first_child[row + 1]
            if low < high:
                spans.append((levels[length], low, high, weight))
            weight *= level.backoff[row]
        spans.append((levels[0], 0, len(levels[0].word), weight))
        return spans


def lookup(spans: list[Span], words: Iterable[int]) -> dict[int, float]:
    """The probability of each word. Only those that a context holds can be in the next longer one."""
    level, _, _, weight = spans[-1]
    probabilities = level.probability
    found = {word: weight * probabilities[word] for word in words}
    candidates: Iterable[int] = found
    for level, low, high, weight in spans[-2::-1]:
        held, probabilities, still_held = level.word, level.probability, []
        for word in candidates:
            row = bisect_left(held, word, low, high)
            if row < high and held[row] == word:
                found[word] = weight * probabilities[row]
                still_held.append(word)
        if not still_held:
            break
        candidates = still_held
    return found


def likeliest(
    spans: list[Span], first: int, stop: int, count: int, banned: Container[int], floor: float = -1.0
) -> list[tuple[float, int]]:
    """The exact top (probability, word) pairs above the floor, among word ids from first up to stop."""
    best: list[tuple[float, int]] = []
    held, begin, end = spans[0][0].word, 0, 0
    for level, low, high, weight in spans:
        words, probabilities = level.word, level.probability
        if level.order == 1:
            low, high = first, stop
        else:
            low = bisect_left(words, first, low, high)
            if low == high or words[low] >= stop:
                continue
            if words[high - 1] >= stop:
                high = bisect_left(words, stop, low, high)
        for row in level.ranked(low, high) if high - low > 1 else (low,):
            probability = weight * probabilities[row]
            if probability <= floor:
                break
            word = words[row]
            # A word that a longer context holds has its probability there, be it higher or (Katz) lower.
            # The next longer one suffices, since it holds all that the still longer ones do.
            place = bisect_left(held, word, begin, end)
            if (place == end or held[place] != word) and word not in banned:
                best.append((probability, -word))
                if len(best) >= count:
                    best.sort(reverse=True)
                    del best[count:]
                    floor = best[-1][0]
        held, begin, end = words, low, high
    best.sort(reverse=True)
    return [(probability, -word) for probability, word in best]
