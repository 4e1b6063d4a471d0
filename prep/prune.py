"""Fit a model into a size by dropping the n-grams that add least."""

from collections.abc import Callable

import numpy as np

from .ngrams import Ngrams
from .runtime import Array, NextwordError, tokenizer
from .smooth import kneser_ney

# The search stops at the first size that fills this much of the budget.
FULL_ENOUGH = 0.97
LEAST_WORDS = 3


class TooSmallError(NextwordError):
    """Not even the summaries and a few words fit."""


def gains(ngrams: Ngrams, is_word: Array) -> list[Array]:
    """What each n-gram is worth: (count - 0.8) |log p(w|h) - log p(w|h')|, or more if a longer one needs it.

    Kneser-Ney is the judge whatever the smoother, since it has a usable p for every n-gram.
    """
    estimate, result = kneser_ney(ngrams), []
    for level, order in enumerate(ngrams.orders):
        gain = order.count - np.float32(0.8)
        if level:
            gain *= np.abs(np.log(estimate.probabilities[level] / estimate.shorter(ngrams, level)))
        result.append(gain.astype(np.float32))
    result[0][: len(tokenizer.MARKERS)] = np.inf
    result[0][np.argsort(-result[0] * np.where(is_word, 1, -1), kind="stable")[:LEAST_WORDS]] = np.inf
    for level in range(len(result) - 1, 0, -1):
        for needed in (ngrams.orders[level].parent, ngrams.orders[level].suffix):
            np.maximum.at(result[level - 1], needed, result[level])
    return result


def best(ngrams: Ngrams, worth: list[Array], how_many: int) -> Ngrams:
    """The n-grams of most worth. Of equals the shorter stay, so a kept one has its prefix and suffix."""
    everything = np.concatenate(worth)
    everything.partition(len(everything) - how_many)
    least = everything[-how_many]
    spare = how_many - int((everything > least).sum())
    masks = []
    for values in worth:
        masks.append(values > least)
        equals = np.flatnonzero(values == least)[:spare]
        masks[-1][equals] = True
        spare -= len(equals)
    return ngrams.only(masks)


def shrink(ngrams: Ngrams, is_word: Array, size_of: Callable[[Ngrams], int], full_size: int, budget: int) -> Ngrams:
    """Nearly the most n-grams that fit the budget, by trying sizes between one that fits and one that does not."""
    worth = gains(ngrams, is_word)
    fewest = int(np.isinf(worth[0]).sum())
    fitting = best(ngrams, worth, fewest)
    low, high = (fewest, size_of(fitting)), (sum(map(len, worth)), full_size)
    if low[1] > budget:
        raise TooSmallError(f"No model fits in that --max-size; it must be at least {low[1] / 1e6 + 0.01:.2f} (MB).")
    while low[1] < FULL_ENOUGH * budget and high[0] - low[0] > 1:
        share = ((1 + FULL_ENOUGH) / 2 * budget - low[1]) / (high[1] - low[1])
        how_many = low[0] + max(1, int(share * (high[0] - low[0])))
        trial = best(ngrams, worth, how_many)
        if (size := size_of(trial)) <= budget:
            low, fitting = (how_many, size), trial
        else:
            high = (how_many, size)
    return fitting
