"""From an estimate to the bytes of the Parquet files (docs/format.md)."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from .lexicon import Lexicon
from .memory import release_freed_memory
from .ngrams import Ngrams
from .parallel import in_parallel
from .runtime import Array, tables
from .smooth import Estimate

# Rounding would save a model with fewer n-grams than this next to nothing.
LEAST_ROUNDED = 50_000
ROWS_PER_GROUP = 1 << 19
_DELTA = {"token": "DELTA_BYTE_ARRAY", "word": "DELTA_BINARY_PACKED"}


def to_parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    encodings: Any = {name: encoding for name, encoding in _DELTA.items() if name in table.column_names}
    coded: Any = [name for name in table.column_names if name not in encodings and name != "form"]
    pq.write_table(
        table, sink, compression="zstd", use_dictionary=coded, column_encoding=encodings, write_statistics=False,
        store_schema=False, max_rows_per_page=ROWS_PER_GROUP, row_group_size=ROWS_PER_GROUP,
    )  # fmt: skip
    return bytes(sink.getvalue())


def rounded(values: Array) -> Array:
    """The values rounded to 256 levels, so that Parquet stores a byte for each.

    The levels are even in the square root of the distance, in logs, from the largest value: finest
    among the likely words, where the order matters most.
    """
    top = values.max(initial=0)
    if top == 0:
        return values
    depth = np.where(values > 0, values, top)
    np.sqrt(np.log(np.divide(top, depth, out=depth), out=depth), out=depth)
    step = max(depth.max() / 254, 1e-9)
    levels = np.append(top * np.exp(-((np.arange(255) * step) ** 2)), 0).astype(np.float32)
    depth /= step
    codes = np.rint(depth, out=depth).astype(np.uint8)
    codes[values == 0] = 255
    return levels[codes]


def pack(ngrams: Ngrams, estimate: Estimate, lexicon: Lexicon, exact: bool, at_once: int) -> dict[str, bytes]:
    """The vocabulary and the n-gram tables, by file name. So many tables are encoded at once."""
    keeps_digits = exact or sum(map(len, ngrams.orders)) < LEAST_ROUNDED

    def stored(values: Array) -> Array:
        return values if keeps_digits else rounded(values)

    def file(level: int) -> tuple[str, bytes]:
        if level < 0:
            return "vocabulary.parquet", to_parquet(lexicon.table.take(ngrams.lexicon_ids))
        order = ngrams.orders[level]
        columns = {"word": order.word, "count": order.corpus_count}
        columns["probability"] = stored(estimate.probabilities[level])
        if level + 1 < len(ngrams.orders):
            columns["backoff"] = stored(estimate.backoffs[level + 1])
            columns["children"] = np.bincount(ngrams.orders[level + 1].parent, minlength=len(order)).astype(np.int32)
        fields = [pa.field(name, pa.from_numpy_dtype(values.dtype), nullable=False) for name, values in columns.items()]
        release_freed_memory()
        return f"{tables.ngram_table(level + 1)}.parquet", to_parquet(pa.table(columns, schema=pa.schema(fields)))

    return dict(in_parallel(file, range(-1, len(ngrams.orders)), budget=at_once))
