"""Count the buckets on all cores, and join their results into the tables of n-grams."""

from functools import partial
from pathlib import Path

import numpy as np

from .bucket import LARGE_COUNT, Counted, Plan, count_bucket, counts_of_counts
from .lexicon import Lexicon
from .memory import BYTES_PER_NGRAM, BYTES_PER_ROW, Budget, release_freed_memory
from .ngrams import Ngrams, Order, renumbering, row_keys
from .parallel import in_parallel
from .phrases import LONGEST_PHRASE, PhraseBoard, Phrases
from .progress import stage
from .runtime import Array, NextwordError, tokenizer
from .spill import Spill

_COLUMNS = ("parent", "word", "count", "adjusted", "corpus_count", "followers")


class _Joined:
    """One order's results. They wait on disk, so that counting has the memory to itself."""

    def __init__(self, folder: Path, order: int) -> None:
        self._paths = {name: folder / f"{name}-{order}" for name in _COLUMNS}
        self.rows = self.positions = 0
        self.count_counts, self.adjusted_counts = np.zeros((2, LARGE_COUNT + 1), np.int64)

    def append(self, counted: Counted, parents_before: int) -> None:
        counted.columns["parent"] += parents_before
        for name, values in counted.columns.items():
            with self._paths[name].open("ab") as file:
                file.write(values.data)
        self.rows += len(counted.columns["word"])
        self.positions += counted.positions
        self.count_counts += counted.count_counts
        self.adjusted_counts += counted.adjusted_counts

    def load(self, positions: int) -> dict[str, Array]:
        for counts in (self.count_counts, self.adjusted_counts):
            counts[:2] += (-counts[0], positions - self.positions)
        columns = {
            name: np.fromfile(path, np.int32) if path.exists() else np.broadcast_to(np.int32(0), self.rows)
            for name, path in self._paths.items()
        }
        return {**columns, "count_counts": self.count_counts, "adjusted_counts": self.adjusted_counts}


def count(spill: Spill, lexicon: Lexicon, cutoffs: list[int], budget: Budget) -> tuple[Ngrams, list[Phrases]]:
    """The n-grams above the cut-offs, and the commonest phrases of each order."""
    groups = lexicon.group_counts.shape[1]
    plan = Plan(spill.depth, cutoffs, lexicon.kinds, {})
    for order in range(2, LONGEST_PHRASE + 1):
        plan.boards[order] = PhraseBoard(order, groups, 1 + plan.drops_singletons(order))
    joined = [_Joined(spill.buckets[0].parent, order) for order in range(2, len(cutoffs) + 1)]
    adjusted, followers = np.zeros((2, len(lexicon)), np.int64)

    costs = {path: path.stat().st_size // (4 * spill.depth + 4) * BYTES_PER_ROW for path in spill.buckets}
    budget.require(max(costs.values()), "Counting the commonest pair of words", "remove repeated lines")
    under_way = min(budget.free, max(costs.values()) + 16 * int(np.median(list(costs.values()))))
    with stage("Counting n-grams", len(costs), " buckets") as advance:
        for bucket in in_parallel(partial(count_bucket, plan=plan), spill.buckets, costs.__getitem__, under_way):
            np.add.at(followers, bucket.pairs[0], bucket.pairs[2])
            np.add.at(adjusted, bucket.pairs[1], 1)
            rows_before = [0, *(order.rows for order in joined)]
            for order_so_far, counted, parents_before in zip(joined, bucket.orders, rows_before, strict=False):
                order_so_far.append(counted, parents_before)
            for order, phrases in bucket.phrases.items():
                plan.boards[order].add(phrases)
            advance(1)
    kept = sum(order.rows for order in joined)
    budget.require(kept * BYTES_PER_NGRAM, f"Smoothing {kept:,} n-grams", "prune more with --prune")

    release_freed_memory()
    with stage("Linking n-grams"):
        ngrams = _unigrams(spill, lexicon, adjusted, followers, cutoffs[0])
        _link(ngrams, [order.load(total) for order, total in zip(joined, spill.positions, strict=False)], len(lexicon))
    return ngrams, [_common_words(lexicon), *(board.leaders for board in plan.boards.values())]


def _common_words(lexicon: Lexicon) -> Phrases:
    board = PhraseBoard(1, lexicon.group_counts.shape[1], 1)
    totals = lexicon.group_counts.sum(axis=1)
    for start in range(0, len(lexicon), 1 << 15):
        part = slice(start, start + (1 << 15))
        words = start + board.may_enter(totals[part], lexicon.kinds[part])
        board.add(Phrases(words[:, None], lexicon.group_counts[words], lexicon.kinds[words]))
    return board.leaders


def _unigrams(spill: Spill, lexicon: Lexicon, adjusted: Array, followers: Array, cutoff: int) -> Ngrams:
    counts, corpus_counts = spill.counts, spill.corpus_counts
    counts[tokenizer.START_ID] = 0
    is_kept = counts > cutoff
    is_kept[: len(tokenizer.MARKERS)] = True
    kept = np.flatnonzero(is_kept)
    if not lexicon.kinds[kept].any():
        raise NextwordError("No word is left to train on; lower --prune or --holdout.")
    root = np.zeros(len(kept), np.int32)
    columns = (values[kept].astype(np.int32) for values in (counts, adjusted, followers, corpus_counts))
    counts_of = (counts_of_counts(values[values > 0]) for values in (counts, adjusted))
    unigrams = Order(root, root, np.arange(len(kept), dtype=np.int32), *columns, *counts_of)
    return Ngrams([unigrams], kept, int(counts.sum()), int(adjusted.sum()))


def _link(ngrams: Ngrams, higher: list[dict[str, Array]], lexicon_size: int) -> None:
    """Add the higher orders, in the model's word ids and with the rows of their suffixes."""
    is_kept = np.zeros(lexicon_size, bool)
    is_kept[ngrams.lexicon_ids] = True
    new_ids = renumbering(is_kept)
    higher[0]["parent"] = new_ids[higher[0]["parent"]]
    for columns in higher:
        columns["word"] = new_ids[columns["word"]]
        ngrams.orders.append(Order(suffix=_suffixes(ngrams.orders[-1], columns["parent"], columns["word"]), **columns))


def _suffixes(below: Order, parents: Array, words: Array) -> Array:
    keys, suffixes = row_keys(below.parent, below.word), np.empty_like(words)

    def find(start: int) -> None:
        part = slice(start, start + (1 << 17))
        suffixes[part] = keys.searchsorted(row_keys(below.suffix[parents[part]], words[part]))

    list(in_parallel(find, range(0, len(words), 1 << 17)))
    return suffixes
