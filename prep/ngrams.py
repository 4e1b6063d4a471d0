"""The counted n-grams that smoothing and pruning work on."""

from dataclasses import dataclass, replace

import numpy as np

from .runtime import Array


@dataclass(frozen=True)
class Order:
    """The kept n-grams of one order, sorted by context and then by word."""

    parent: Array
    """The row, in the order below, of the n-gram without its last word."""
    suffix: Array
    """The row, in the order below, of the n-gram without its first word."""
    word: Array
    count: Array
    adjusted: Array
    followers: Array
    """The sum of the adjusted counts of all that extend the n-gram, dropped ones too."""
    corpus_count: Array
    """The count with the held-out and test lines."""
    count_counts: Array
    """How many n-grams have each count, before pruning."""
    adjusted_counts: Array

    def __len__(self) -> int:
        return len(self.word)


@dataclass(frozen=True)
class Ngrams:
    orders: list[Order]
    lexicon_ids: Array
    """For each word of the model, its id in the lexicon."""
    tokens: int
    """The sum of all unigram counts, dropped ones too."""
    adjusted_tokens: int

    def up_to(self, order: int) -> "Ngrams":
        return replace(self, orders=self.orders[:order])

    def only(self, masks: list[Array]) -> "Ngrams":
        """The n-grams that the masks keep, which must include their prefixes and suffixes."""
        orders, new_words, new_rows = [], renumbering(masks[0]), np.zeros(1, np.int32)
        for order, mask in zip(self.orders, masks, strict=True):
            kept = np.flatnonzero(mask)
            columns = {name: getattr(order, name)[kept] for name in ("count", "adjusted", "followers", "corpus_count")}
            parent, suffix = new_rows[order.parent[kept]], new_rows[order.suffix[kept]]
            orders.append(replace(order, parent=parent, suffix=suffix, word=new_words[order.word[kept]], **columns))
            new_rows = renumbering(mask)
        return replace(self, orders=orders, lexicon_ids=self.lexicon_ids[masks[0]])


def renumbering(kept: Array) -> Array:
    """For each kept row, its place among the kept."""
    return np.cumsum(kept, dtype=np.int32) - 1


def row_keys(parents: Array, words: Array) -> Array:
    """One number for each (context, word), in the order that the rows have."""
    keys: Array = (parents.astype(np.int64) << 24) | words
    return keys
