"""Deal the corpus's n-grams into bucket files, each small enough to count in the processor's cache.

There is a row for each place in the text: a tag, then the tokens from that place on. Rows are dealt
by their first two tokens, in order, so a bucket holds all that is needed to count its n-grams, and
the buckets' results only need joining end to end.
"""

import threading
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .memory import Budget
from .parallel import THREADS, in_parallel
from .progress import stage
from .runtime import Array, tokenizer
from .survey import Batch

ROWS_PER_BUCKET = 160_000
MOST_BUCKETS = 2048
# A tag is (set aside?, the token before the row, its group of sources), from the high bit down.
ASIDE, BEFORE_SHIFT, GROUP_MASK = 1 << 31, 4, 0xF
_BATCH_BYTES_PER_TOKEN = 80


@dataclass(frozen=True)
class Spill:
    buckets: list[Path]
    depth: int
    """The number of tokens in a row."""
    corpus_counts: Array
    counts: Array
    """How often each token stands in all lines, and in the training lines."""
    positions: list[int]
    """For each order from 2 up, how many n-grams the training lines have, repeats included."""
    lines: dict[str, int]


class _Dealer:
    def __init__(self, id_of_form: Array, counts: Array, threshold: int, depth: int, scratch: Path) -> None:
        self._id_of_form, self._counts, self._threshold, self._depth = id_of_form, counts, threshold, depth
        total = int(counts.sum())
        buckets = min(total // ROWS_PER_BUCKET + 1, MOST_BUCKETS)
        self.paths = [scratch / f"bucket-{number}" for number in range(buckets)]
        self._locks = [threading.Lock() for _ in self.paths]
        # A pair's bucket is the share of all pairs expected to sort before it. Whole numbers keep that monotonic.
        self._before = np.cumsum(self._counts) - self._counts
        self._before_fraction = (self._before << 16) // total
        self._before <<= 16
        self._bucket_width = (total << 16) // buckets + 1

    def deal(self, batch: Batch) -> tuple[Array, Array, Array]:
        """Append a batch's rows to the buckets. Returns the tokens set aside, the training lines' lengths, hashes."""
        hashes, forms = batch.take()
        padded = np.zeros(len(forms) + self._depth, np.uint32)
        stream = self._id_of_form.take(forms, out=padded[1 : len(forms) + 1], mode="clip")
        breaks = np.flatnonzero(stream == tokenizer.START_ID)
        lengths, line_is_aside = np.diff(breaks), hashes < self._threshold
        stream[breaks] = tokenizer.END_ID
        first, second = stream[:-1].copy(), stream[1:]
        first[breaks[:-1]] = tokenizer.START_ID

        place = self._before.take(first) + self._counts.take(first) * self._before_fraction.take(second)
        buckets = (place // self._bucket_width).astype(np.uint16)
        is_aside = np.repeat(line_is_aside, lengths)
        tags = (padded[: len(first)] << BEFORE_SHIFT) | np.uint32(batch.group)
        tags[is_aside] |= ASIDE
        order = np.argsort(buckets, kind="stable")
        rows = sliding_window_view(padded, self._depth + 1)[order]
        rows[:, 0], rows[:, 1] = tags.take(order), first.take(order)
        self._append(rows, np.bincount(buckets))
        return second[is_aside], lengths[~line_is_aside], hashes[line_is_aside]

    def _append(self, rows: Array, sizes: Array) -> None:
        ends = np.cumsum(sizes)
        for bucket in np.flatnonzero(sizes).tolist():
            with self._locks[bucket], self.paths[bucket].open("ab") as file:
                file.write(rows[ends[bucket] - sizes[bucket] : ends[bucket]].data)


def spill(batches: list[Batch], id_of_form: Array, counts: Array, threshold: int, depth: int, budget: Budget) -> Spill:
    dealer = _Dealer(id_of_form, counts, threshold, depth, batches[0].path.parent)
    aside_counts, positions = np.zeros(len(counts), np.int64), np.zeros(depth - 1, np.int64)
    lines = {"training": 0, "held_out": 0, "test": 0}
    sizes = {batch: batch.path.stat().st_size // 4 * _BATCH_BYTES_PER_TOKEN for batch in batches}
    under_way = min(budget.free // 2, 2 * THREADS * max(sizes.values()))
    with stage("Sorting into buckets", len(batches), " batches") as advance:
        for aside, lengths, hashes in in_parallel(dealer.deal, batches, sizes.__getitem__, under_way):
            np.add.at(aside_counts, aside, 1)
            positions += [np.maximum(lengths - shorter, 0).sum() for shorter in range(depth - 1)]
            lines["training"] += len(lengths)
            lines["held_out"] += int((hashes % 2 == 0).sum())
            lines["test"] += int((hashes % 2).sum())
            advance(1)
    counts[[tokenizer.START_ID, tokenizer.END_ID]] = sum(lines.values())
    buckets = [path for path in dealer.paths if path.exists()]
    return Spill(buckets, depth, counts, counts - aside_counts, positions.tolist(), lines)
