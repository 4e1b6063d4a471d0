"""Count the n-grams of one bucket, an order at a time.

Rows are kept grouped by the n-gram they start with; sorting each group by its next token gives the
next order. The rows begin sorted by the token before them and every sort is stable, so the distinct
tokens before an n-gram (its adjusted count) are counted by comparing neighbours.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .phrases import PhraseBoard, Phrases
from .runtime import Array, tokenizer
from .spill import ASIDE, BEFORE_SHIFT, GROUP_MASK

# Counts of counts are kept up to this one, which stands for all larger counts too.
LARGE_COUNT = 7


@dataclass(frozen=True)
class Plan:
    depth: int
    cutoffs: list[int]
    """For each order of the model, the count up to which n-grams are dropped."""
    kinds: Array
    boards: dict[int, PhraseBoard]

    def drops_singletons(self, order: int) -> bool:
        return self.cutoffs[:order][-1] > 0


@dataclass
class Counted:
    """One order of one bucket."""

    columns: dict[str, Array]
    """The kept n-grams. `parent` is a row of the order below in this bucket; for pairs, a token id."""
    count_counts: Array
    adjusted_counts: Array
    positions: int
    """The training rows that reached this order. The others start n-grams that were seen once."""


@dataclass
class Bucket:
    orders: list[Counted]
    phrases: dict[int, Phrases]
    pairs: tuple[Array, Array, Array]
    """Every distinct pair of the training text, kept or not: first token, second token, adjusted count."""


def sort_stably(keys: Array) -> tuple[Array, Array]:
    """The sorted keys and where each came from. Packing both in one number is ten times faster than argsort."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    keys <<= bits
    keys |= np.arange(len(keys))
    keys.sort()
    return keys >> bits, keys & ((1 << bits) - 1)


def _differs(values: Array) -> Array:
    """Whether each value differs from the one before it."""
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def counts_of_counts(counts: Array) -> Array:
    return np.bincount(np.minimum(counts, LARGE_COUNT), minlength=LARGE_COUNT + 1)


class _Groups:
    """The rows that are still in play, grouped by the n-gram that they start with."""

    def __init__(self, table: Array, rows: Array, parents: Array, order: int, word_bits: int) -> None:
        keys, moved = sort_stably((parents << word_bits) | table[order].take(rows))
        self.rows = rows.take(moved)
        self.is_first = _differs(keys)
        self.starts = np.flatnonzero(self.is_first)
        self.sizes = np.diff(self.starts, append=len(keys))
        self.of_row = np.cumsum(self.is_first) - 1
        keys = keys.take(self.starts)
        self.parents, self.words = keys >> word_bits, keys & ((1 << word_bits) - 1)
        self.tags = table[0].take(self.rows)

    def training_counts(self, opens_line: Array) -> tuple[Array, Array]:
        """Raw and adjusted counts, without the lines set aside."""
        is_aside = self.tags >= ASIDE
        counts = self.sizes.copy()
        np.subtract.at(counts, self.of_row[is_aside], 1)
        is_new_before = (_differs(self.tags >> BEFORE_SHIFT) | self.is_first) & ~is_aside
        adjusted = np.diff(np.cumsum(is_new_before).take(self.starts + self.sizes - 1), prepend=0)
        return counts, np.where(opens_line, counts, adjusted)


def count_bucket(path: Path, plan: Plan) -> Bucket:
    table = np.fromfile(path, np.uint32).reshape(-1, plan.depth + 1)
    path.unlink()
    table = table.take(sort_stably(table[:, 0].astype(np.int64))[1], axis=0).T.copy()
    lowest = int(table[1].min())
    rows, parents = np.arange(table.shape[1]), table[1].astype(np.int64) - lowest
    # These three describe the groups of the order below, which at first are single tokens.
    kept_row = np.arange(lowest, int(table[1].max()) + 1)
    kinds, opens_line = plan.kinds.take(kept_row), kept_row == tokenizer.START_ID
    bucket = Bucket([], {}, (rows, rows, rows))

    for order in range(2, plan.depth + 1):
        groups = _Groups(table, rows, parents, order, len(plan.kinds).bit_length())
        opens_line = opens_line.take(groups.parents)
        if board := plan.boards.get(order):
            kinds = np.minimum(kinds.take(groups.parents), plan.kinds.take(groups.words))
            bucket.phrases[order] = _candidates(groups, board.may_enter(groups.sizes, kinds), kinds, table, board)
        if order <= len(plan.cutoffs):
            counts, adjusted = groups.training_counts(opens_line)
            if order == 2:
                seen = np.flatnonzero(counts)
                bucket.pairs = (groups.parents.take(seen) + lowest, groups.words.take(seen), adjusted.take(seen))
            else:
                below = bucket.orders[-1].columns
                below["followers"] = np.bincount(groups.parents, adjusted, len(kept_row))[kept_row >= 0].astype("i4")
            counted, kept_row = _keep(groups, counts, adjusted, kept_row, plan.cutoffs[order - 1])
            bucket.orders.append(counted)
        if order < plan.depth:
            # What follows a phrase that was seen once was seen once too, and needs no sorting if it will be dropped.
            goes_on = (groups.words != tokenizer.END_ID) & (groups.sizes > plan.drops_singletons(order + 1))
            live = np.flatnonzero(goes_on.take(groups.of_row))
            rows, parents = groups.rows.take(live), groups.of_row.take(live)
    return bucket


def _keep(groups: _Groups, counts: Array, adjusted: Array, parent_rows: Array, cutoff: int) -> tuple[Counted, Array]:
    """The n-grams above the cut-off, and for each group its row among them, or -1."""
    kept = np.flatnonzero(counts > cutoff)
    kept_row = np.full(len(counts), -1)
    kept_row[kept] = np.arange(len(kept))
    columns = {
        "parent": parent_rows.take(groups.parents.take(kept)),
        "word": groups.words.take(kept),
        "count": counts.take(kept),
        "adjusted": adjusted.take(kept),
        "corpus_count": groups.sizes.take(kept),
    }
    columns = {name: values.astype(np.int32) for name, values in columns.items()}
    return Counted(columns, counts_of_counts(counts), counts_of_counts(adjusted), int(counts.sum())), kept_row


def _candidates(groups: _Groups, chosen: Array, kinds: Array, table: Array, board: PhraseBoard) -> Phrases:
    """The chosen groups' words, and their counts in each group of sources."""
    starts, sizes = groups.starts.take(chosen), groups.sizes.take(chosen)
    members = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    cells = np.repeat(np.arange(len(chosen)) * board.groups, sizes) + (groups.tags.take(members) & GROUP_MASK)
    counts = np.bincount(cells, minlength=len(chosen) * board.groups).reshape(-1, board.groups)
    return Phrases(table[1 : board.order + 1, groups.rows.take(starts)].T, counts, kinds.take(chosen))
