"""What a build can be asked for, checked before any work starts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

SMOOTHERS = ("kneser-ney", "good-turing", "interpolated", "backoff", "mle")
LEAST_MEMORY = 0.5
# The largest model that leaves the app well within a 1 GB host.
HOST_MEGABYTES = 60
# A corpus with fewer tokens than this is not pruned and holds nothing out, unless asked.
SMALL_CORPUS = 1_000_000
# Each so many tokens raise the default count cut-off by one, which keeps about 10 million n-grams.
TOKENS_PER_CUTOFF = 70_000_000


@dataclass(frozen=True)
class Reading:
    """How to get lines of text out of the paths."""

    locale: str | None = None
    encoding: str = "utf-8"
    column: str | None = None

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise ValueError(f"--encoding {self.encoding} is unknown; try cp1252, cp1251 or utf-16") from None


@dataclass(frozen=True)
class Options:
    reading: Reading = field(default_factory=Reading)
    order: int = 5
    prune: Sequence[int] | None = None
    max_size: float | None = None
    smoothing: str = SMOOTHERS[0]
    sample: float | None = None
    """Below 1, a share of each source's lines; from 1 up, a number of lines."""
    seed: int = 0
    holdout: float | None = None
    memory: float = 2.0
    exact: bool = False
    pretokenized: bool = False
    offensive: Sequence[str] = ()
    name: str | None = None
    credits: Sequence[str] = ()

    def __post_init__(self) -> None:
        prune = list(self.prune or [0])
        rules = {
            "--order must be from 2 to 6": 2 <= self.order <= 6,
            "--prune takes at most one count for each order": len(prune) <= self.order,
            "--prune counts must be 0 or more and must not fall, as in 0 1 1 2": sorted([0, *prune]) == [0, *prune],
            "--max-size must be above 0": self.max_size is None or 0 < self.max_size < math.inf,
            f"--smoothing must be one of {', '.join(SMOOTHERS)}": self.smoothing in SMOOTHERS,
            "--seed must be from 0 to 4294967295": 0 <= self.seed < 2**32,
            "--holdout must be a share from 0 to 0.5": self.holdout is None or 0 <= self.holdout <= 0.5,
            f"--memory must be at least {LEAST_MEMORY} (GB)": LEAST_MEMORY <= self.memory < math.inf,
        }
        for rule, holds in rules.items():
            if not holds:
                raise ValueError(rule)

    @property
    def memory_bytes(self) -> int:
        return int(self.memory * 1e9)

    def cutoffs(self, tokens: int) -> list[int]:
        """For each order, the count up to which n-grams are dropped. As in lmplz, the last one given repeats."""
        given = self.prune or (0, 0 if tokens < SMALL_CORPUS else math.ceil(tokens / TOKENS_PER_CUTOFF))
        return [*given, *[given[-1]] * self.order][: self.order]

    def most_uses_of_unknown(self, tokens: int) -> int:
        """Words too rare to be in any kept pair are counted as <unk>, which teaches what follows an unknown word."""
        return 0 if self.pretokenized or self.prune else self.cutoffs(tokens)[1]

    def recorded(self) -> dict[str, Any]:
        """The options that shape the result, for the manifest."""
        names = ("order", "max_size", "smoothing", "sample", "seed", "holdout", "exact", "pretokenized")
        return {name: getattr(self, name) for name in names}
