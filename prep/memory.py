"""What the stages of a build may use of --memory. The sizes were measured as peak resident memory."""

import math
from dataclasses import dataclass

import pyarrow as pa

from .runtime import NextwordError

BASE_BYTES = 205_000_000
"""Python and its libraries."""
BYTES_PER_TOKEN_TYPE = 120
BYTES_PER_FORM = 560
"""A distinct word, as it is written, while the text is read."""
BYTES_PER_ROW = 130
"""A row of a bucket while it is counted."""
BYTES_PER_NGRAM = 54
"""A kept n-gram while it is smoothed and written."""
BYTES_PER_NGRAM_SHRUNK = 100
"""The same, while a smaller copy is chosen and tried."""


def release_freed_memory() -> None:
    """Give back what the last stage freed, so that the stages' peaks do not add up. On Linux this is malloc_trim."""
    pa.system_memory_pool().release_unused()


@dataclass(frozen=True)
class Budget:
    total: int
    token_types: int

    @property
    def free(self) -> int:
        return self.total - BASE_BYTES - self.token_types * BYTES_PER_TOKEN_TYPE

    def require(self, size: int, work: str, other_remedy: str) -> None:
        if size > self.free:
            enough = math.ceil((self.total - self.free + size) / 1e8) / 10
            raise NextwordError(f"{work} needs more memory than allowed; pass --memory {enough}, or {other_remedy}.")
