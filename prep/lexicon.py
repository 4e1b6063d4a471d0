"""From the forms that the survey met to the vocabulary: ids, usual case and kinds of word."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .language import choose_stop_words
from .options import Options
from .runtime import Array, NextwordError, offensive, tokenizer
from .survey import Survey

# A phrase is of the lowest kind among its tokens.
NOT_WORD, STOP_WORD, CONTENT_WORD = range(3)


@dataclass(frozen=True)
class Lexicon:
    table: pa.Table
    """A row for each token: markers, then other context tokens, then words in alphabetical order."""
    id_of_form: Array
    kinds: Array
    group_counts: Array
    """How often each token stands in each group of sources."""
    language: str | None

    def __len__(self) -> int:
        return len(self.kinds)

    def ids_for_counting(self, most_uses_of_unknown: int) -> tuple[Array, Array]:
        """The id of each form and the count of each id, when words this rare are counted as unknown."""
        counts = self.group_counts.sum(axis=1, dtype=np.int64)
        is_rare = (counts <= most_uses_of_unknown) & (self.kinds != NOT_WORD)
        counts[tokenizer.UNKNOWN_ID] += counts[is_rare].sum()
        counts[is_rare] = 0
        return np.where(is_rare[self.id_of_form], tokenizer.UNKNOWN_ID, self.id_of_form).astype(np.uint32), counts


def make_lexicon(survey: Survey, options: Options) -> Lexicon:
    forms = survey.forms
    coded: Any = pa.array(forms.tokens, pa.string()).dictionary_encode()
    codes = coded.indices.to_numpy()
    section = np.zeros(len(coded.dictionary), np.int8)
    section[codes] = 1 + forms.is_word
    section[: len(tokenizer.MARKERS)] = np.arange(-len(tokenizer.MARKERS), 0)
    order = pa.table({"section": section, "token": coded.dictionary})
    ranked = pc.sort_indices(order, [("section", "ascending"), ("token", "ascending")]).to_numpy()
    tokens, is_word = coded.dictionary.take(ranked), section[ranked] == 2
    id_of_form = np.argsort(ranked).astype(np.uint32)[codes]

    group_counts = np.zeros((len(tokens), len(survey.group_counts)), np.int32)
    for group, counts in enumerate(survey.group_counts):
        group_counts[:, group] = np.bincount(id_of_form[: len(counts)], counts, len(tokens))
    word_counts = group_counts.sum(axis=1) * is_word
    if not word_counts.any():
        raise NextwordError("The text holds no words, so there is nothing to build from.")

    commonest = np.argsort(-word_counts, kind="stable")[: min(np.count_nonzero(word_counts), 3000)]
    common_counts = dict(zip(tokens.take(commonest).to_pylist(), word_counts[commonest].tolist(), strict=True))
    language, stop_words = choose_stop_words(common_counts, int(word_counts.sum()))
    is_stop = pc.is_in(pc.utf8_lower(tokens), pa.array(stop_words, pa.string())).to_numpy(zero_copy_only=False)
    table = pa.table(
        {
            "token": tokens,
            "form": _usual_forms(survey, id_of_form, tokens, is_word, language),
            "is_word": is_word,
            "offensive": pc.match_substring_regex(tokens, offensive.offensive_pattern(options.offensive)),
        }
    )
    kinds = np.where(is_word, np.where(is_stop, STOP_WORD, CONTENT_WORD), NOT_WORD).astype(np.uint8)
    return Lexicon(table, id_of_form, kinds, group_counts, language)


def _usual_forms(survey: Survey, id_of_form: Array, tokens: Any, is_word: Array, language: str | None) -> Any:
    """Each word as it is most often written inside sentences; null where that is the token itself."""
    written: Any = pc.replace_substring(pa.array(survey.forms.written, pa.string()), "’", "'")
    # The forms with either apostrophe vote together.
    spelling = written.dictionary_encode().indices.to_numpy()
    votes = np.bincount(spelling[: len(survey.cased_counts)], survey.cased_counts, len(spelling))[spelling]
    is_plain = pc.equal(written, tokens.take(id_of_form)).to_numpy(zero_copy_only=False)
    # Mixed case, as in iPhone or McCoy, is meant: it counts threefold, and even at a sentence start.
    is_mixed = pc.match_substring_regex(written, r"\p{Ll}\p{Lu}").to_numpy(zero_copy_only=False)
    is_shouted = pc.utf8_is_upper(written).to_numpy(zero_copy_only=False)
    merit = 16 * votes * np.select([is_mixed, is_shouted], [3, 0.5], 1) + 2 * is_plain + is_mixed
    best = np.zeros(len(tokens))
    np.maximum.at(best, id_of_form, merit)
    winners = np.flatnonzero((merit == best[id_of_form]) & (merit > 0) & ~is_plain & is_word[id_of_form])[::-1]
    chosen = np.full(len(tokens), -1)
    chosen[id_of_form[winners]] = winners
    forms = written.take(pa.array(chosen, mask=chosen < 0))
    if language == "en":  # However the corpus has it, the pronoun is a capital.
        is_pronoun = pc.match_substring_regex(tokens, "^i('(m|d|ll|ve))?$")
        forms = pc.if_else(is_pronoun, pc.utf8_capitalize(tokens), forms)
    return forms
