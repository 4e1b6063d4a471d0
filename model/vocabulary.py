"""The model's tokens: markers and punctuation first, then the words in alphabetical order."""

import re
from bisect import bisect_left
from collections.abc import Container
from functools import cached_property
from typing import Any

import numpy as np

from .offensive import offensive_pattern
from .tables import Tables

LAST_CHARACTER = "\U0010ffff"


class Vocabulary:
    def __init__(self, tables: Tables) -> None:
        table = tables.table("vocabulary")
        self.tokens: list[str] = table["token"].to_pylist()
        self.forms: list[str | None] = table["form"].to_pylist()
        self.ids = dict(zip(self.tokens, range(len(self.tokens)), strict=True))
        self.first_word = table["is_word"].to_pylist().index(True)
        self.offensive = frozenset(np.flatnonzero(table["offensive"].to_pylist()).tolist())
        self._extra_offensive: list[str] = tables.manifest["offensive"]

    def form(self, word: int) -> str:
        """The word as it is usually written."""
        return self.forms[word] or self.tokens[word]

    def starting_with(self, prefix: str) -> tuple[int, int]:
        """The range of ids of the words with this prefix."""
        first = bisect_left(self.tokens, prefix, self.first_word)
        return first, bisect_left(self.tokens, prefix + LAST_CHARACTER, first)

    def is_offensive(self, token: str) -> bool:
        word = self.ids.get(token)
        return bool(self._offensive_pattern.match(token)) if word is None else word in self.offensive

    @cached_property
    def _offensive_pattern(self) -> re.Pattern[str]:
        return re.compile(offensive_pattern(self._extra_offensive))


class NotNames:
    """The ids of the words usually written without a capital, and some others."""

    def __init__(self, vocabulary: Vocabulary, others: Container[int]) -> None:
        self._forms, self._others = vocabulary.forms, others

    def __contains__(self, word: Any) -> bool:
        return self._forms[word] is None or word in self._others
