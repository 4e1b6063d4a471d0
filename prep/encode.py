"""From lines to a stream of numbers, with no Python loop over the text.

Arrow splits on spaces and finds the distinct chunks; the tokenizer sees each chunk once; and the
stream is put together by look-up. It holds *forms*: words as they were written, and other tokens.
"""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .memory import BASE_BYTES, BYTES_PER_FORM
from .runtime import Array, NextwordError, tokenizer

LINE_BREAK = tokenizer.START_ID
MOST_FORMS = 1 << 24
_INSIDE = frozenset({",", ";", "&", "<num>", "<digit>", "<year>", "<ordinal>", "<initial>"})
# Every batch is checked against all remembered chunks, so past this many it is quicker to start again.
MOST_CHUNKS = 1_200_000


@dataclass(frozen=True)
class Chunked:
    lines: pa.StringArray
    distinct: pa.StringArray
    chunks: Array
    """Places in `distinct`; one past its end stands for a line break, before and after each line."""


def split_chunks(lines: pa.StringArray) -> Chunked:
    split: Any = pc.ascii_split_whitespace(lines)
    coded = split.values.dictionary_encode()
    chunks = np.insert(coded.indices.to_numpy(), split.offsets.to_numpy(), len(coded.dictionary))
    return Chunked(lines, coded.dictionary, chunks)


@dataclass(frozen=True)
class Lines:
    """A batch of encoded lines."""

    text: pa.StringArray
    stream: Array
    """A line break, then the forms of each line and its break."""
    lengths: Array
    """The tokens in each line, with its break."""

    @property
    def starts(self) -> Array:
        """The place of the break before each line."""
        starts: Array = np.cumsum(self.lengths) - self.lengths
        return starts

    def only(self, kept: Array) -> "Lines":
        if kept.all():
            return self
        stream = self.stream[np.append(True, np.repeat(kept, self.lengths))]
        return Lines(self.text.take(np.flatnonzero(kept)), stream, self.lengths[kept])

    def without_blanks(self) -> "Lines":
        return self.only(self.lengths > 1)


class Forms(dict[str, int]):
    """Numbers each piece's form as it is first seen."""

    def __init__(self, rules: tokenizer.Tokenizer, memory_bytes: int) -> None:
        super().__init__({"\n": LINE_BREAK})
        self.rules = rules
        self.written = list(tokenizer.MARKERS)
        self.tokens = list(tokenizer.MARKERS)
        self._others = {marker: place for place, marker in enumerate(tokenizer.MARKERS)}
        self._limit = min(MOST_FORMS, (memory_bytes - BASE_BYTES) // BYTES_PER_FORM)
        self.is_word: Array = np.zeros(0, bool)
        self.case_votes: Array = np.zeros(0, np.float32)
        """How far the case of the word after this form is its own: not at a sentence start, less so inside a name."""
        self.hashes: Array = np.zeros(0, np.uint64)
        self.describe_new()

    def __missing__(self, piece: str) -> int:
        token, new = self.rules.token(piece), len(self.tokens)
        if tokenizer.is_word(token):
            form = self[piece] = new
        else:
            form = self._others.setdefault(token, new)
            if len(piece) <= 3:  # Longer ones, such as addresses, seldom come again.
                self[piece] = form
        if form == new:
            self.written.append(piece)
            self.tokens.append(token)
        return form

    def describe_new(self) -> None:
        """Extend the arrays to the forms added since the last call."""
        if len(self.tokens) > self._limit:
            remedy = "use --sample" if self._limit == MOST_FORMS else "raise --memory or use --sample"
            raise NextwordError(f"The text has more than {self._limit:,} distinct words; {remedy}.")
        new = self.tokens[len(self.is_word) :]
        are_words = np.fromiter(map(tokenizer.is_word, new), bool)
        self.is_word = np.append(self.is_word, are_words)
        is_inside = are_words | np.fromiter(map(_INSIDE.__contains__, new), bool)
        is_name = np.fromiter(map(str.istitle, self.written[len(self.case_votes) :]), bool)
        self.case_votes = np.append(self.case_votes, np.where(is_name, 0.25, 1) * is_inside)
        self.hashes = np.append(self.hashes, np.fromiter(map(zlib.crc32, map(str.encode, new)), np.uint64))


class Encoder:
    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._chunks: Any = pa.array(["\n"])
        self._forms_of_chunks: Any = pa.array([[LINE_BREAK]], pa.list_(pa.uint32()))

    def encode(self, batch: Chunked) -> Lines:
        if len(self._chunks) > MOST_CHUNKS or self._chunks.nbytes > 32 * MOST_CHUNKS:
            self._forget_chunks()
        # Looking up the known chunks among the batch's keeps the hash table small enough for the cache.
        in_batch = pc.index_in(self._chunks, batch.distinct).fill_null(-1).to_numpy()
        places = np.zeros(len(batch.distinct) + 1, np.int32)
        places[in_batch[in_batch >= 0]] = np.flatnonzero(in_batch >= 0)
        new = np.flatnonzero(places[:-1] == 0)
        places[new] = len(self._chunks) + np.arange(len(new))
        self._learn(batch.distinct.take(new))
        forms = self._forms_of_chunks.take(places).take(batch.chunks).flatten().to_numpy()
        return Lines(batch.lines, forms, np.diff(np.flatnonzero(forms == LINE_BREAK)))

    def _learn(self, chunks: Any) -> None:
        pieces = self._forms.rules.pieces("\n".join(["", *chunks.to_pylist(), ""]))
        forms = np.fromiter(map(self._forms.__getitem__, pieces), np.uint32, len(pieces))
        self._forms.describe_new()
        offsets = (np.flatnonzero(forms == LINE_BREAK) - np.arange(len(chunks) + 1)).astype(np.int32)
        lists = pa.ListArray.from_arrays(pa.array(offsets), pa.array(forms[forms != LINE_BREAK]))
        self._chunks = pa.concat_arrays([self._chunks, chunks])
        self._forms_of_chunks = pa.concat_arrays([self._forms_of_chunks, lists])
