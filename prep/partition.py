"""Which lines are sampled, and which are set aside for fitting weights and for testing.

A line's part follows from a seeded hash of its tokens, so duplicates always fall together. The lines
with the lowest hashes are set aside: the even ones held out for fitting, the odd ones for testing.
"""

import zlib
from dataclasses import dataclass

import numpy as np

from .encode import Lines
from .options import SMALL_CORPUS, Options
from .runtime import Array, tokenizer

# Enough, split in two, to give top-3 to within half a point.
MOST_TOKENS_ASIDE = 80_000
DEFAULT_SHARE = 0.01
_HASHES = 2**63


def choose_sample(lines: int, source_name: str, options: Options) -> Array:
    """For each line of a source that is not blank, whether it is in the sample."""
    assert options.sample is not None
    size = int(options.sample) if options.sample >= 1 else max(1, round(options.sample * lines))
    chosen = np.arange(lines) < size
    np.random.default_rng([options.seed, zlib.crc32(source_name.encode())]).shuffle(chosen)
    return chosen


def hash_lines(token_hashes: Array, starts: Array, seed: int) -> Array:
    """A hash of each line: the sum over its pairs of neighbours, stirred as in SplitMix64."""
    pairs = token_hashes[1:] * (token_hashes[:-1] ^ np.uint64(0x9E3779B97F4A7C15))
    hashes: Array = np.add.reduceat(pairs, starts) + np.uint64(seed)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        hashes = (hashes ^ (hashes >> np.uint64(shift))) * np.uint64(factor)
    hashes ^= hashes >> np.uint64(31)
    hashes >>= np.uint64(1)
    return hashes


@dataclass(frozen=True)
class Partition:
    threshold: int
    """Lines that hash below this are not trained on."""
    held_out: list[str]
    test: list[str]


class LowestLines:
    """Keeps the text of the distinct lines with the lowest hashes while the corpus goes by."""

    def __init__(self) -> None:
        self._lines: dict[int, tuple[int, str]] = {}
        self._ceiling = _HASHES

    def offer(self, lines: Lines, hashes: Array) -> None:
        lengths = lines.lengths
        low = np.flatnonzero(hashes < self._ceiling)
        low = low[np.unique(hashes[low], return_index=True)[1]]
        low = low[np.cumsum(lengths[low]) - lengths[low] <= MOST_TOKENS_ASIDE]
        texts = lines.text.take(low).to_pylist()
        for line_hash, length, text in zip(hashes[low].tolist(), lengths[low].tolist(), texts, strict=True):
            self._lines.setdefault(line_hash, (length, text or ""))
        kept, tokens = {}, 0
        for line_hash in sorted(self._lines):
            tokens += self._lines[line_hash][0]
            if tokens > MOST_TOKENS_ASIDE:
                self._ceiling = line_hash
                break
            kept[line_hash] = self._lines[line_hash]
        self._lines = kept

    def split(self, tokens: int, options: Options, least_share: float) -> Partition:
        if options.holdout is not None:
            threshold = int(options.holdout * _HASHES)
        else:
            keeps_all = tokens < SMALL_CORPUS or (options.exact and options.smoothing != "interpolated")
            threshold = min(int(max(least_share, 0 if keeps_all else DEFAULT_SHARE) * _HASHES), self._ceiling)
        parts: tuple[list[str], list[str]] = ([], [])
        for line_hash, (_, text) in self._lines.items():
            if line_hash < threshold:
                parts[line_hash % 2].append(" ".join(tokenizer.repair(text).split()))
        return Partition(threshold, *parts)
