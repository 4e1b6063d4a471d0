"""From the text before the caret to the best words."""

import os
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from .adaptation import document_memory, raise_words
from .casing import cased
from .document import Context, Reader
from .loaded import Model
from .personal import Personal
from .spelling import Range
from .tables import Tables, choose_folder, damage_explained
from .tokenizer import starts_sentence
from .trie import likeliest
from .vocabulary import NotNames

# Slips are looked for from this many letters on, when completions run short or the best is this unlikely.
LEAST_LETTERS_FOR_SLIPS = 3
UNLIKELY = 1e-5
# Inside a sentence, the chance that a word usually written without a capital is typed with one.
NEEDLESS_CAPITAL = 0.1
# Her other documents say less about this one than its own words do.
PERSONAL_SHARE = 0.5
# A word that looks like a slip is believed once she has written it this often.
USES_TO_BELIEVE = 3


class Suggestion(NamedTuple):
    word: str
    """As it would be inserted."""
    probability: float


class Predictor:
    """One writer's view of a model. Predictors are light, and many can share one model."""

    def __init__(self, model: Model, *, clean: bool = True, adapt: bool = True) -> None:
        self.model, self.adapt = model, adapt
        self.reader = Reader(model)
        # These hold typed text, so they belong to the writer and not to the model.
        self._completions = lru_cache(2048)(model.speller.completions)
        self._is_slip = lru_cache(512)(model.speller.is_slip)
        self.personalise(Personal(), clean)

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None, *, clean: bool = True, adapt: bool = True) -> "Predictor":
        """Load a model folder. `clean` keeps offensive words out; `adapt` favours the text's own words."""
        folder = choose_folder(path)
        tables = Tables.read(folder)
        with damage_explained(folder):
            return cls(Model(tables), clean=clean, adapt=adapt)

    def personalise(self, personal: Personal, clean: bool) -> None:
        """Use these words and this filter setting. Call it again when the hidden words have changed."""
        vocabulary = self.model.vocabulary
        self.personal, self.clean = personal, clean
        hidden = {vocabulary.ids[token] for token in personal.hidden if token in vocabulary.ids}
        self._banned = vocabulary.offensive | hidden if clean else hidden
        self._not_names = NotNames(vocabulary, self._banned)

    def suggest(self, text: str, k: int = 3) -> list[Suggestion]:
        """The k best words for the text before the caret: completions inside a word, else next words."""
        context, typed = self.reader.read(text)
        return self.written(context, typed, self.rank(context, typed, k))

    def rank(self, context: Context, typed: str, k: int) -> list[tuple[float, str]]:
        """The k best (probability, token) pairs."""
        if k < 1:
            return []
        prefix = self.model.rules.prefix(typed)
        scores: dict[str, float] = {}
        ranges = self._completions(prefix)
        if typed[:1].isupper() and self._wants_name(context, typed):
            self._add_words(scores, context, ranges, k, self._not_names)
            ranges = [(first, stop, NEEDLESS_CAPITAL * chance) for first, stop, chance in ranges]
        self._add_words(scores, context, ranges, k, self._banned)
        total = self._add_own_words(scores, context, prefix, k) if self.adapt else 1.0
        if len(prefix) >= LEAST_LETTERS_FOR_SLIPS and (len(scores) < min(k, 3) or max(scores.values()) < UNLIKELY):
            self._add_words(scores, context, self.model.speller.slips(prefix), k, self._banned)
        return [(scores[token] / total, token) for token in sorted(scores, key=scores.__getitem__, reverse=True)[:k]]

    def written(self, context: Context, typed: str, ranked: list[tuple[float, str]]) -> list[Suggestion]:
        if self.model.rules.keeps_case:
            return [Suggestion(token, probability) for probability, token in ranked]
        at_start, common = not typed and starts_sentence(context.tokens), self.model.common_forms
        return [
            Suggestion(cased(common.get(token) or self._rare_form(token, context), typed, at_start), probability)
            for probability, token in ranked
        ]

    def _add_own_words(self, scores: dict[str, float], context: Context, prefix: str, k: int) -> float:
        """Score the words of the document and of her other writing. Returns what all scores then sum to."""
        model = self.model
        raised: dict[str, float] = {}
        context.memory = context.memory or document_memory(context.tokens)
        total = 1 + raise_words(raised, context.memory, prefix, context, model, model.weights)
        if self.personal.counts:
            weights = [PERSONAL_SHARE * weight for weight in model.weights]
            total += raise_words(raised, self.personal.memory(context.tokens), prefix, context, model, weights)
        if raised:
            floor = _kth(scores, k)
            for token, score in raised.items():
                if score > floor and self._may_offer(token, context):
                    scores[token] = score
        return total

    def _add_words(
        self, scores: dict[str, float], context: Context, ranges: list[Range], k: int, banned: Container[int]
    ) -> None:
        """Score the model's words in these ranges, as far as they can get among the k best."""
        tokens = self.model.vocabulary.tokens
        for first, stop, chance in ranges:
            floor = _kth(scores, k) / chance if scores else -1.0
            for probability, word in likeliest(context.spans, first, stop, k, banned, floor):
                if scores.get(tokens[word], -1.0) < chance * probability:
                    scores[tokens[word]] = chance * probability

    def _wants_name(self, context: Context, typed: str) -> bool:
        """Whether a typed capital is explained neither by a sentence start nor by shouting."""
        is_shouted = typed[1:].isupper() or (len(context.pieces[-1]) > 1 and context.pieces[-1].isupper())
        return not (is_shouted or self.model.rules.keeps_case or starts_sentence(context.tokens))

    def _may_offer(self, token: str, context: Context) -> bool:
        """Whether a word that she has written may be raised: it is not unwanted, and not a slip."""
        personal = self.personal
        if token in personal.hidden or token in personal.forgotten:
            return False
        if token in self.model.common_forms:
            return True
        if self.clean and self.model.vocabulary.is_offensive(token):
            return False
        uses = max(context.tokens.count(token), personal.counts.get(token, 0))
        return uses >= USES_TO_BELIEVE or context.is_name(token) or not self._is_slip(token)

    def _rare_form(self, token: str, context: Context) -> str:
        """How a rare word is written: her way if she has used it, else the corpus's."""
        if token in self.personal.forms:
            return self.personal.forms[token]
        word = self.model.vocabulary.ids.get(token)
        return context.piece(token) if word is None or context.is_name(token) else self.model.vocabulary.form(word)


def _kth(scores: dict[str, float], k: int) -> float:
    """What a word has to beat to be among the k best."""
    return sorted(scores.values())[-k] if len(scores) >= k else -1.0
