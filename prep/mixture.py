"""Fit the weights of the interpolated estimate to held-out text, by expectation-maximisation."""

import numpy as np

from .ngrams import Ngrams, row_keys
from .runtime import Array, tokenizer
from .smooth import relative_frequencies, sum_by_context

UNFITTED_WEIGHT = 0.5
ROUNDS = 40


def fit_weights(ngrams: Ngrams, words: Array) -> list[float]:
    """The weight of each order, given held-out word ids with each line between its markers.

    At a seen context the story is: with chance L use this order, else the next shorter. Using this
    order gives the word, or falls on an n-gram that was pruned, and then goes to the shorter order too.
    """
    weights = np.full(len(ngrams.orders), UNFITTED_WEIGHT)
    if not len(words):
        return weights.tolist()  # type: ignore[no-any-return]
    frequency, kept_mass = _evidence(ngrams, words)
    for _ in range(ROUNDS):
        shorter = [np.full(frequency.shape[1], 1 / (len(ngrams.orders[0]) - 1))]
        for level, weight in enumerate(weights):
            shorter.append(weight * frequency[level] + (1 - weight * kept_mass[level]) * shorter[level])
        reached = 1 / shorter[-1]
        for level, weight in reversed(list(enumerate(weights))):
            is_seen = kept_mass[level] > 0
            used = reached * weight * (frequency[level] + (1 - kept_mass[level]) * shorter[level])
            # One imagined case each way keeps a weight off 0 and 1 when there is little text.
            weights[level] = (used[is_seen].sum() + 1) / ((reached * shorter[level + 1])[is_seen].sum() + 2)
            reached = reached * (1 - weight * kept_mass[level])
    return weights.round(4).tolist()  # type: ignore[no-any-return]


def _evidence(ngrams: Ngrams, words: Array) -> tuple[Array, Array]:
    """By order and held-out word: c(hw) / c(h), and the sum of that over the kept words of h."""
    frequency, kept_mass = np.zeros((2, len(ngrams.orders), len(words)))
    contexts = np.zeros(len(words), int)
    for level, (order, frequencies) in enumerate(zip(ngrams.orders, relative_frequencies(ngrams), strict=True)):
        if not len(order):
            break
        keys, wanted = row_keys(order.parent, order.word), row_keys(contexts, words)
        rows = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        found = keys[rows] == wanted
        frequency[level] = frequencies[rows] * found
        kept_mass[level] = sum_by_context(ngrams, level, frequencies)[contexts] * (contexts >= 0)
        contexts = np.append(-1, np.where(found, rows, -1)[:-1])
    predicted = words != tokenizer.START_ID
    return frequency[:, predicted], kept_mass[:, predicted]
