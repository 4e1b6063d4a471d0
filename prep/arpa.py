"""Write a model as an ARPA file: the text format that KenLM, SRILM and speech recognisers read."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .output import replacing
from .parallel import in_parallel
from .runtime import Array, Tables, tables, tokenizer

ROWS_AT_ONCE = 1 << 17
LOG_OF_ZERO = -99


def write_arpa(model: Tables, path: Path) -> None:
    names = [tables.ngram_table(order) for order in range(1, model.order + 1)]
    tokens = model.table("vocabulary")["token"].combine_chunks()
    words = [model.column(name, "word") for name in names]
    children = (model.column(name, "children") for name in names[:-1])
    parents = [np.repeat(np.arange(len(each), dtype=np.uint32), each) for each in children]

    def lines(level: int, values: list[Array], start: int) -> Any:
        rows: Array = np.arange(start, min(start + ROWS_AT_ONCE, len(words[level])))
        probability, *backoff = (_logarithms(each[rows]) for each in values)
        phrase = [tokens.take(words[level][rows])]
        for below in reversed(range(level)):
            rows = parents[below][rows]
            phrase.insert(0, tokens.take(words[below][rows]))
        fields = pc.binary_join_element_wise(probability, pc.binary_join_element_wise(*phrase, " "), *backoff, "\t")
        return pc.binary_join(pa.ListArray.from_arrays([0, len(fields)], fields), "\n")[0].as_buffer()

    with replacing(path) as partial, partial.open("wb") as file:
        file.write("".join(["\\data\\\n", *(f"ngram {n}={len(each)}\n" for n, each in enumerate(words, 1))]).encode())
        for level, name in enumerate(names):
            values = [model.column(name, column) for column in ("probability", "backoff")[: model.order - level]]
            if level == 0:
                values[0][tokenizer.START_ID] = 1  # It is never predicted; lmplz writes 0 for its logarithm.
            file.write(f"\n\\{level + 1}-grams:\n".encode())
            jobs = ((level, values, start) for start in range(0, len(words[level]), ROWS_AT_ONCE))
            for block in in_parallel(lambda job: lines(*job), jobs):
                file.writelines([block, b"\n"])
        file.write(b"\n\\end\\\n")


def _logarithms(values: Array) -> Any:
    """As text. Rounded models have few distinct values, so each is formatted once."""
    coded: Any = pa.array(values).dictionary_encode()
    distinct = coded.dictionary.to_numpy()
    logarithms = np.log10(distinct, where=distinct > 0, out=np.full_like(distinct, LOG_OF_ZERO))
    return pa.array(logarithms).cast(pa.string()).take(coded.indices)
