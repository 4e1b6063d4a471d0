"""Fit how much the document's own words count, on held-out text."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from .runtime import Predictor, adaptation, tokenizer, trie

LEAST_WORDS, MOST_WORDS = 2_000, 6_000
ROUNDS = 60
# Stands for the model's probability of a word that it does not know.
UNKNOWN_PROBABILITY = 1e-7


def fit_adaptation(predictor: Predictor, lines: list[str]) -> adaptation.Weights:
    """The weights that make the held-out words likeliest, each line being a document.

    A word's probability is (p + weights . evidence) / (1 + weights . the evidence for all words).
    Each round multiplies a weight by the ratio of the two halves of the likelihood's gradient.
    """
    cases = np.array(list(islice(_cases(predictor, lines), MOST_WORDS)))
    if len(cases) < LEAST_WORDS:
        return adaptation.Weights()
    probability, for_word, for_all = cases[:, 0] + UNKNOWN_PROBABILITY, cases[:, 1:5], cases[:, 5:]
    defaults = np.array(adaptation.Weights())
    weights = defaults.copy()
    for _ in range(ROUNDS):
        gained = (for_word.T / (probability + for_word @ weights)).sum(axis=1)
        spent = (for_all.T / (1 + for_all @ weights)).sum(axis=1)
        # One imagined case at the default keeps a weight there when the text says nothing of it.
        weights = (weights * gained + 1) / (spent + 1 / defaults)
    return adaptation.Weights(*weights.round(4).tolist())


def _cases(predictor: Predictor, lines: list[str]) -> Iterator[list[float]]:
    """For each word: its probability in the model, the evidence for it, and the evidence for all words."""
    model, each_alone = predictor.model, np.eye(4).tolist()
    for line in lines:
        context, _ = predictor.reader.read("")
        for piece in model.rules.pieces(line):
            token = model.rules.token(piece)
            if tokenizer.is_word(token):
                word, memory = model.vocabulary.ids.get(token), adaptation.document_memory(context.tokens)
                probability = trie.lookup(context.spans, [word])[word] if word else 0
                # Scores are linear in the weights, so a weight of 1 on its own gives the evidence of that kind.
                for_word, for_all = [], []
                for weights in each_alone:
                    scores: dict[str, float] = {}
                    for_all.append(adaptation.raise_words(scores, memory, "", context, model, weights))
                    for_word.append(scores.get(token, probability) - probability)
                yield [probability, *for_word, *for_all]
            context = predictor.reader.followed_by(context, [piece])
