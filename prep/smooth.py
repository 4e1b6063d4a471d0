"""Five estimates from the same counts, all in back-off form.

Each gives every kept n-gram hw its probability p(w|h), and every context h the weight b(h) that
multiplies p(w|h') for the words that h does not hold. h' is h without its first word.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .ngrams import Ngrams
from .runtime import Array, tokenizer

FALLBACK_DISCOUNTS = [0.5, 1.0, 1.5]
KATZ_LARGEST_DISCOUNTED = 5
STUPID_BACKOFF = 0.4


@dataclass
class Estimate:
    probabilities: list[Array] = field(default_factory=list)
    backoffs: list[Array] = field(default_factory=list)
    """backoffs[n] belongs to the contexts of n words; backoffs[0], to the empty one."""
    details: dict[str, Any] = field(default_factory=dict)
    """The fitted figures, for the manifest."""

    def add(self, probabilities: Array, backoffs: Array) -> None:
        if not self.probabilities:
            probabilities[tokenizer.START_ID] = 0
        self.probabilities.append(probabilities.astype(np.float32))
        self.backoffs.append(backoffs.astype(np.float32))

    def shorter(self, ngrams: Ngrams, level: int) -> Array:
        """p(w|h') for each n-gram of a level. Below unigrams stands the uniform distribution."""
        if level == 0:
            return np.full(len(ngrams.orders[0]), 1 / (len(ngrams.orders[0]) - 1))
        return self.probabilities[level - 1][ngrams.orders[level].suffix]


def context_counts(ngrams: Ngrams, level: int) -> Array:
    """c(h) for each n-gram hw of a level."""
    if level == 0:
        return np.full(len(ngrams.orders[0]), ngrams.tokens)
    counts = ngrams.orders[level - 1].count
    if level == 1:
        counts = counts.copy()
        counts[tokenizer.START_ID] = counts[tokenizer.END_ID]
    return counts[ngrams.orders[level].parent]


def relative_frequencies(ngrams: Ngrams) -> Iterator[Array]:
    """c(hw) / c(h), a level at a time."""
    for level, order in enumerate(ngrams.orders):
        yield order.count / context_counts(ngrams, level)


def sum_by_context(ngrams: Ngrams, level: int, values: Array) -> Array:
    contexts = len(ngrams.orders[level - 1]) if level else 1
    return np.bincount(ngrams.orders[level].parent, values, contexts).astype(float, copy=False)


# p(w|h) = u(w|h) + b(h) p(w|h'),  b(h) = 1 - the sum of u(w|h) over kept w
def _interpolate(ngrams: Ngrams, own_shares: Iterator[Array], details: dict[str, Any]) -> Estimate:
    estimate = Estimate(details=details)
    for level, shares in enumerate(own_shares):
        backoffs = np.maximum(1 - sum_by_context(ngrams, level, shares), 0).astype(np.float32)
        shares += backoffs[ngrams.orders[level].parent] * estimate.shorter(ngrams, level)
        estimate.add(shares, backoffs)
    return estimate


# Y = t1 / (t1 + 2 t2),  D_k = k - (k + 1) Y t_(k+1) / t_k,  where t_k n-grams have the count k
def kneser_ney_discounts(counts_of_counts: Array) -> list[float] | None:
    t = counts_of_counts.tolist()
    if not all(t[1:4]):
        return None
    discounts = [k - (k + 1) * t[1] / (t[1] + 2 * t[2]) * t[k + 1] / t[k] for k in (1, 2, 3)]
    return discounts if all(0 <= discount <= k for k, discount in enumerate(discounts, 1)) else None


# u(w|h) = (a(hw) - D_a(hw)) / the sum of a(hv),  where a is the count at the top order, else the adjusted count
def kneser_ney(ngrams: Ngrams) -> Estimate:
    *lower, top = ngrams.orders
    found = [kneser_ney_discounts(t) for t in (*(order.adjusted_counts for order in lower), top.count_counts)]
    discounts = [each or FALLBACK_DISCOUNTS for each in found]

    def own_share(level: int) -> Array:
        order = ngrams.orders[level]
        if order is top:
            counts, totals = order.count, context_counts(ngrams, level)
        else:
            counts = order.adjusted
            totals = lower[level - 1].followers[order.parent] if level else np.array(ngrams.adjusted_tokens)
        shares: Array = counts - np.array([0, *discounts[level]]).take(counts, mode="clip")
        shares /= totals
        return shares

    fallbacks = [order for order, each in enumerate(found, 1) if each is None]
    details = {"discounts": discounts, "fallback_orders": fallbacks}
    return _interpolate(ngrams, map(own_share, range(len(ngrams.orders))), details)


# d_r = (r*/r - A) / (1 - A),  r* = (r + 1) n_(r+1) / n_r,  A = (K + 1) n_(K+1) / n_1,  for counts r up to K
def katz_discounts(counts_of_counts: Array) -> list[float]:
    """K is lowered until every d_r lies in (0, 1), which it does not where the counts of counts have gaps."""
    n = counts_of_counts.tolist()
    for largest in range(KATZ_LARGEST_DISCOUNTED, 1, -1):
        if all(n[1 : largest + 2]) and (common := (largest + 1) * n[largest + 1] / n[1]) < 1:
            ratios = [((r + 1) * n[r + 1] / (r * n[r]) - common) / (1 - common) for r in range(1, largest + 1)]
            if all(0 < ratio < 1 for ratio in ratios):
                return ratios
    return []


# p(w|h) = d_c(hw) c(hw) / c(h),  b(h) = (1 - the sum of p(w|h)) / (1 - the sum of p(w|h')), both over kept w
def good_turing(ngrams: Ngrams) -> Estimate:
    ratios = [katz_discounts(order.count_counts) for order in ngrams.orders]
    estimate = Estimate(details={"discounts": ratios})
    for level, order in enumerate(ngrams.orders):
        totals = context_counts(ngrams, level)
        discounted = order.count * np.array([0, *ratios[level], 1]).take(order.count, mode="clip")
        # A context that would leave nothing for unseen words is counted once more.
        is_full = sum_by_context(ngrams, level, discounted)[order.parent] > totals - 1e-6
        probabilities = discounted / (totals + is_full)
        left, shorter = 1 - sum_by_context(ngrams, level, probabilities), estimate.shorter(ngrams, level)
        if level == 0:
            estimate.add(probabilities + left * shorter, left)
        else:
            estimate.add(probabilities, left / np.maximum(1 - sum_by_context(ngrams, level, shorter), 1e-7))
    return estimate


# u(w|h) = L_n c(hw) / c(h),  with one weight L_n for each order
def interpolated(ngrams: Ngrams, weights: list[float]) -> Estimate:
    shares = (weight * each for weight, each in zip(weights, relative_frequencies(ngrams), strict=True))
    return _interpolate(ngrams, shares, {"weights": weights})


# score(w|h) = c(hw) / c(h) if hw is kept, else 0.4 score(w|h')
def backoff(ngrams: Ngrams) -> Estimate:
    estimate = Estimate()
    for level, frequencies in enumerate(relative_frequencies(ngrams)):
        estimate.add(frequencies, np.full(len(ngrams.orders[level - 1]) if level else 1, STUPID_BACKOFF))
    return estimate


# P(w|h) = P(h|w) P(w) / P(h) = c(hw) / c(h),  where h is the full context, or all of a line so far
def mle(ngrams: Ngrams) -> Estimate:
    estimate, opens_line = Estimate(), np.zeros(1, bool)
    for level, frequencies in enumerate(relative_frequencies(ngrams)):
        order, backoffs = ngrams.orders[level], np.zeros(len(opens_line))
        opens_line = opens_line[order.parent] if level else order.word == tokenizer.START_ID
        estimate.add(frequencies * (opens_line | (order is ngrams.orders[-1])), backoffs)
    return estimate


Smoother = Callable[[Ngrams], Estimate]
FROM_COUNTS_ALONE: dict[str, Smoother] = {
    "kneser-ney": kneser_ney,
    "good-turing": good_turing,
    "backoff": backoff,
    "mle": mle,
}
DISTRIBUTIONS = ("kneser-ney", "good-turing", "interpolated")
