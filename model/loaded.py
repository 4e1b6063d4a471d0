"""A model in memory. There is one for each process; it holds nothing that anyone typed."""

import numpy as np

from .adaptation import Weights
from .spelling import RARE, Speller
from .tables import Tables
from .tokenizer import tokenizer_for
from .trie import Trie, likeliest
from .vocabulary import Vocabulary


class Model:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.rules = tokenizer_for(tables.manifest["options"]["pretokenized"])
        self.weights = Weights(**tables.manifest["adaptation"])
        self.vocabulary = Vocabulary(tables)
        self.trie = Trie(tables)
        self.speller = Speller(self.vocabulary, tables.column("ngrams-1", "count"))
        common = np.flatnonzero(np.asarray(self.speller.frequency) >= RARE).tolist()
        self.common_forms = {
            self.vocabulary.tokens[word]: self.vocabulary.form(word)
            for word in common
            if word not in self.vocabulary.offensive
        }
        """The common, clean words. The corpus is trusted on how they are written, and none is taken for a slip."""
        # Rank the widest slices now, so that no keystroke has to.
        for letter in ["", *self.speller.next_letters("")]:
            likeliest(self.trie.spans(()), *self.vocabulary.starting_with(letter), 1, ())
