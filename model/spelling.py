"""What a typed prefix may have been meant as. This makes candidates; the predictor scores them."""

import unicodedata
from bisect import bisect_left
from functools import lru_cache
from itertools import count, pairwise

import numpy as np

from .tables import Array
from .vocabulary import LAST_CHARACTER, Vocabulary

# The chance of typing this for the intended prefix, against typing it right. Set by hand from the
# usual error rates: marks are often left out, and a swap has far fewer ways to go than a wrong letter.
MARK_LEFT_OUT = 0.3
SWAPPED, LETTER_LEFT_OUT, EXTRA_LETTER, WRONG_LETTER = 0.01, 0.005, 0.002, 0.001
# A rare word counts as a slip of a word that is this much commoner and one edit away.
SLIP_RATIO, RARE = 300, 1e-5
# A letter is not tried in an edit where it has less than this share of the letters that can stand there.
LEAST_LETTER_SHARE = 0.003
MOST_SLIPS = 3
# Most edits lead to no word, which their first few letters show without a search.
STEM = 4

Range = tuple[int, int, float]
"""Word ids from the first up to the second, and the chance of typing what was typed when one of them is meant."""


class Speller:
    def __init__(self, vocabulary: Vocabulary, counts: Array) -> None:
        self._vocabulary, self._tokens = vocabulary, vocabulary.tokens
        self._counts_before = np.append(0, np.cumsum(counts, dtype=np.int64)).data
        self._total = self._counts_before[-1]
        self.frequency: memoryview[float] = (counts / self._total).data  # type: ignore[assignment]
        """Each token's share of running text."""
        self._branches = lru_cache(1 << 13)(self._find_branches)
        self._stems = _stem_ranges(vocabulary)
        self._marked = _marked_prefixes(vocabulary)

    def next_letters(self, prefix: str) -> dict[str, float]:
        """The letters that follow the prefix in any word, each with its share of running text."""
        before = self._counts_before
        branches = self._branches(len(prefix), *self._vocabulary.starting_with(prefix))
        return {stem[-1]: (before[stop] - before[first]) / self._total for stem, (first, stop) in branches.items()}

    def completions(self, typed: str) -> list[Range]:
        """The words that start with the typed prefix, as it is or with accents or apostrophes put in."""
        found = [typed]
        for prefix in found:
            for end in range(1, len(prefix) + 1):
                if prefix[:end] in self._marked:
                    found += [new for stem in self._marked[prefix[:end]] if (new := stem + prefix[end:]) not in found]
        ranges = (
            (*self._vocabulary.starting_with(prefix), 1 if prefix == typed else MARK_LEFT_OUT) for prefix in found
        )
        return [(first, stop, chance) for first, stop, chance in ranges if first < stop]

    def slips(self, typed: str) -> list[Range]:
        """The most promising ranges of words that start with something one edit from the typed prefix."""
        tokens, stems, found = self._tokens, self._stems, {}
        for chance, edits in self._edits(typed):
            for prefix in [edit for edit in edits if edit[:STEM] in stems and edit != typed]:
                first = bisect_left(tokens, prefix, *stems[prefix[:STEM]])
                if first < len(tokens) and tokens[first].startswith(prefix) and prefix not in found:
                    stop = bisect_left(tokens, prefix + LAST_CHARACTER, first, stems[prefix[:STEM]][1])
                    found[prefix] = first, stop, chance
        before = self._counts_before
        return sorted(found.values(), key=lambda each: each[2] * (before[each[0]] - before[each[1]]))[:MOST_SLIPS]

    def is_slip(self, token: str) -> bool:
        """Whether a whole word is more likely a slip of a common word than a word of its own."""
        ids = self._vocabulary.ids
        least = max(SLIP_RATIO * self.frequency[ids[token]] if token in ids else 0, RARE)
        return any(self.frequency[ids[edit]] > least for _, edits in self._edits(token) for edit in ids.keys() & edits)

    def _edits(self, typed: str) -> list[tuple[float, list[str]]]:
        """The edits by kind of slip, likeliest kind first. Only letters that words have at that place are tried."""
        swapped: list[str] = []
        left_out: list[str] = []
        extra: list[str] = []
        wrong: list[str] = []
        first, stop = self._vocabulary.first_word, len(self._tokens)
        for place, letter in enumerate(typed):
            head, tail, rest = typed[:place], typed[place:], typed[place + 1 :]
            branches = self._branches(place, first, stop)
            if place:  # People seldom miss a word's first letter.
                left_out += [stem + tail for stem in branches]
            if rest:
                swapped.append(head + rest[0] + letter + rest[1:])
                extra.append(head + rest)
                wrong += [stem + rest for stem in branches]
            else:  # With its last letter wrong or extra, it may be any word with the letters before.
                wrong.append(head)
            first, stop = branches.get(head + letter) or self._vocabulary.starting_with(head + letter)
            if first == stop:
                break
        return [(SWAPPED, swapped), (LETTER_LEFT_OUT, left_out), (EXTRA_LETTER, extra), (WRONG_LETTER, wrong)]

    def _find_branches(self, length: int, first: int, stop: int) -> dict[str, tuple[int, int]]:
        """The range of ids under each way to add a letter to the prefix, of this length, that these ids share."""
        branches, before = {}, self._counts_before
        least = LEAST_LETTER_SHARE * (before[stop] - before[first])
        first += first < stop and len(self._tokens[first]) == length
        while first < stop:
            stem = self._tokens[first][: length + 1]
            end = bisect_left(self._tokens, stem + LAST_CHARACTER, first, stop)
            if before[end] - before[first] >= least:
                branches[stem] = first, end
            first = end
        return branches


def _stem_ranges(vocabulary: Vocabulary) -> dict[str, tuple[int, int]]:
    """The range of ids of every prefix of up to STEM letters."""
    ranges: dict[str, tuple[int, int]] = {}
    stops = dict(zip(vocabulary.tokens[vocabulary.first_word :], count(vocabulary.first_word + 1)))
    for length in range(STEM, 0, -1):
        stops = {prefix[:length]: stop for prefix, stop in stops.items()}
        ranges.update(zip(stops, pairwise([vocabulary.first_word, *stops.values()]), strict=True))
    return ranges


def _marked_prefixes(vocabulary: Vocabulary) -> dict[str, list[str]]:
    """For each prefix that ends in a marked letter (café, don't), the prefix without that one mark leads to it."""
    stems: dict[str, list[str]] = {}
    for token in vocabulary.tokens[vocabulary.first_word :]:
        if not (token.isascii() and token.isalpha()):
            for place, letter in enumerate(token):
                if letter in "'." and place + 1 < len(token):
                    stems.setdefault(token[:place] + token[place + 1], []).append(token[: place + 2])
                elif letter > "\x7f" and (bare := _bare(letter)) != letter:
                    stems.setdefault(token[:place] + bare, []).append(token[: place + 1])
    return {typed: list(dict.fromkeys(marked)) for typed, marked in stems.items()}


@lru_cache
def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]
