"""The pass over the text: encode it into scratch files, and tally each source on the way."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from .encode import Encoder, Forms, Lines, split_chunks
from .options import Options
from .parallel import read_ahead
from .partition import LowestLines, choose_sample, hash_lines
from .progress import stage
from .read import read_lines
from .runtime import Array, NextwordError, tokenizer
from .sources import Source

MOST_TOKENS = 2_000_000_000
# Charts tell this many sources apart; in a corpus with more, the smallest share the last group.
MOST_GROUPS = 8
# The batches under way take about this much memory for each character of one batch.
BYTES_PER_CHARACTER = 400
LARGEST_BATCH = 5_000_000


@dataclass
class Tally:
    """The figures of one source, or of its sample."""

    bytes: int = 0
    lines: int = 0
    blank_lines: int = 0
    longest_line: int = 0
    line_lengths: Counter[int] = field(default_factory=Counter)
    """How many lines have each number of words."""
    forms: Array = field(default_factory=lambda: np.zeros(0, np.int32))
    """The distinct forms."""

    def add(self, lines: Lines, forms: Forms) -> Array:
        """Take in a batch, and return how often it has each form."""
        self.bytes += pc.sum(pc.binary_length(lines.text), min_count=0).as_py()
        self.lines += len(lines.text)
        self.blank_lines += int((lines.lengths == 1).sum())
        self.longest_line = max(self.longest_line, pc.max(pc.utf8_length(lines.text)).as_py() - 1)
        words = np.add.reduceat(forms.is_word.take(lines.stream), lines.starts, dtype=np.int32)
        lengths, how_many = np.unique(words, return_counts=True)
        self.line_lengths.update(dict(zip(lengths.tolist(), how_many.tolist(), strict=True)))
        counts = np.bincount(lines.stream, minlength=len(forms.is_word))
        present = counts > 0
        present[self.forms] = True
        self.forms = np.flatnonzero(present).astype(np.int32)
        return counts


@dataclass(frozen=True)
class Batch:
    """Encoded lines of one source, on disk."""

    path: Path
    group: int
    lines: int

    def take(self) -> tuple[Array, Array]:
        """The lines' hashes and their stream of forms. The file is removed."""
        with self.path.open("rb") as file:
            hashes, stream = np.fromfile(file, np.uint64, self.lines), np.fromfile(file, np.uint32)
        self.path.unlink()
        return hashes, stream


def added(total: Array, counts: Array) -> Array:
    """The sum of two counts by form, the second of which may know more forms."""
    result = counts.copy()
    result[: len(total)] += total
    return result


class Survey:
    def __init__(self, sources: list[Source], options: Options, scratch: Path) -> None:
        self.sources, self._options, self._scratch = sources, options, scratch
        self.forms = Forms(tokenizer.tokenizer_for(options.pretokenized), options.memory_bytes)
        self.group_names, self.groups = _group(sources)
        self.whole = [Tally() for _ in sources]
        self.used = self.whole if options.sample is None else [Tally() for _ in sources]
        self.batches: list[Batch] = []
        self.lowest_lines = LowestLines()
        self.tokens = 0
        self.group_counts: list[Array] = [np.zeros(0, np.int64) for _ in self.group_names]
        self.cased_counts: Array = np.zeros(0)
        """How often each form stands inside a sentence, in the sources that have capitals at all."""

    def run(self) -> "Survey":
        encoder = Encoder(self.forms)
        if self._options.sample is not None:
            for place, lines in self._encoded(encoder, "Measuring the whole corpus"):
                self.whole[place].add(lines, self.forms)
        for place, batches in groupby(self._encoded(encoder, "Reading and tokenizing"), key=lambda pair: pair[0]):
            self._take_source(place, (lines for _, lines in batches))
        return self

    def _encoded(self, encoder: Encoder, title: str) -> Iterator[tuple[int, Lines]]:
        size = min(self._options.memory_bytes // BYTES_PER_CHARACTER, LARGEST_BATCH)
        chunked = (
            (place, split_chunks(text))
            for place, source in enumerate(self.sources)
            for text in read_lines(source, self._options.reading, size)
        )
        with stage(title, unit="B") as advance:
            for place, lines in read_ahead((place, encoder.encode(batch)) for place, batch in read_ahead(chunked)):
                yield place, lines
                advance(lines.text.nbytes)

    def _take_source(self, place: int, batches: Iterator[Lines]) -> None:
        group, cased, has_capitals = self.groups[place], np.zeros(0), False
        for lines in batches if self._options.sample is None else self._sampled(place, batches):
            self.group_counts[group] = added(self.group_counts[group], self.used[place].add(lines, self.forms))
            votes = self.forms.case_votes.take(lines.stream[:-1])
            cased = added(cased, np.bincount(lines.stream[1:], votes, len(self.forms.is_word)))
            has_capitals = has_capitals or pc.any(pc.match_substring_regex(lines.text, r"\p{Lu}")).as_py()
            self._store(lines.without_blanks(), group)
        if has_capitals:
            self.cased_counts = added(self.cased_counts, cased)

    def _sampled(self, place: int, batches: Iterator[Lines]) -> Iterator[Lines]:
        whole = self.whole[place]
        chosen = choose_sample(whole.lines - whole.blank_lines, self.sources[place].name, self._options)
        for lines in map(Lines.without_blanks, batches):
            here, chosen = np.split(chosen, [len(lines.lengths)])
            if here.any():
                yield lines.only(here)

    def _store(self, lines: Lines, group: int) -> None:
        if not len(lines.lengths):
            return
        self.tokens += len(lines.stream) - 1
        if self.tokens > MOST_TOKENS:
            raise NextwordError(f"The text has more than {MOST_TOKENS:,} tokens; use --sample.")
        hashes = hash_lines(self.forms.hashes.take(lines.stream), lines.starts, self._options.seed)
        self.lowest_lines.offer(lines, hashes)
        self.batches.append(Batch(self._scratch / f"lines-{len(self.batches)}", group, len(hashes)))
        with self.batches[-1].path.open("wb") as file:
            file.writelines([hashes.data, lines.stream.data])


def _group(sources: list[Source]) -> tuple[list[str], list[int]]:
    """The names of the groups, and the group of each source."""
    if len(sources) <= MOST_GROUPS:
        return [source.name for source in sources], list(range(len(sources)))
    largest = sorted(sorted(range(len(sources)), key=lambda place: -sources[place].stored_bytes)[: MOST_GROUPS - 1])
    names = [*(sources[place].name for place in largest), f"{len(sources) - len(largest)} other sources"]
    return names, [largest.index(place) if place in largest else len(largest) for place in range(len(sources))]
