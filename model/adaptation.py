"""How text that the writer has already written raises a word above the model's probability.

    score(w) = p(w) + on_topic(w) (recurrence share(w) + topic p(w)) + pair P(w | last) + triple P(w | last two)

where share and P are relative frequencies in her text. The four weights are fitted at build time;
the constants here were chosen on lines split off the training corpus.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from .tokenizer import UNKNOWN_ID, is_word
from .trie import lookup

if TYPE_CHECKING:
    from .document import Context
    from .loaded import Model

# Only this many of a text's words, the latest that fit the typed prefix, are raised. It bounds the cost.
MOST_CANDIDATES = 32
# A text counts as this many tokens longer than it is, so that its first words do not weigh too much.
PRIOR_LENGTH = 60
# A word is half-way to "on topic" when the text has it this many times as often as the corpus does.
TOPIC_RATIO = 20
# What followed a common word says little about what follows it next time.
COMMON_CONTEXT = 400
# People seldom repeat one of their last three words.
JUST_USED = 0.3


class Weights(NamedTuple):
    """The defaults serve models that have too little held-out text to fit on."""

    recurrence: float = 0.13
    topic: float = 11.0
    pair: float = 0.2
    triple: float = 0.3


class Memory(NamedTuple):
    """What some text of the writer's says about one place in the document."""

    counts: Mapping[str, int]
    size: int
    after_last: Mapping[str, int]
    """The words that have followed the last token, and how often."""
    after_last_two: Mapping[str, int]
    matching: Callable[[str], list[str]]
    """The words with a prefix, most deserving first."""


def document_memory(tokens: list[str]) -> Memory:
    counts = Counter(reversed(tokens))  # The latest first.
    last, place = tokens[-1], -1
    after_last: dict[str, int] = {}
    after_last_two: dict[str, int] = {}
    for _ in range(counts[last] - 1):
        place = tokens.index(last, place + 1)
        word = tokens[place + 1]
        after_last[word] = after_last.get(word, 0) + 1
        if place and tokens[place - 1] == tokens[-2]:
            after_last_two[word] = after_last_two.get(word, 0) + 1

    def matching(prefix: str) -> list[str]:
        if prefix:
            return [word for word in counts if word[0] == prefix[0] and word.startswith(prefix)]
        return [word for word in counts if word[0].isalpha()]

    return Memory(counts, len(tokens), after_last, after_last_two, matching)


def raise_words(
    scores: dict[str, float], memory: Memory, prefix: str, context: "Context", model: "Model", weights: Sequence[float]
) -> float:
    """Put in the scores of the memory's words with the prefix. Returns how much they were raised in all."""
    counts, size, after_last, after_last_two, matching = memory
    tokens, ids, frequency = context.tokens, model.vocabulary.ids, model.speller.frequency
    for_recurrence, for_topic, for_pair, for_triple = weights
    followers = [token for token in after_last if token.startswith(prefix) and is_word(token)] if after_last else []
    if len(followers) > MOST_CANDIDATES:
        followers = nlargest(MOST_CANDIDATES, followers, key=after_last.__getitem__)
    chosen = {token: ids.get(token) for token in matching(prefix)[:MOST_CANDIDATES] + followers}
    if not chosen:
        return 0.0

    probabilities = lookup(context.spans, filter(None, chosen.values()))
    added, just_used, size = 0.0, tokens[-3:], size + PRIOR_LENGTH
    for token, word in chosen.items():
        share = counts[token] / size
        probability = probabilities[word] if word else 0.0
        on_topic = share / (share + TOPIC_RATIO * frequency[word]) if word else 1.0
        boost = on_topic * (for_recurrence * share + for_topic * probability)
        if token in just_used:
            boost *= JUST_USED
        scores[token] = scores.get(token, probability) + boost
        added += boost
    if followers:
        for_pair /= sum(after_last.values()) + 1 + COMMON_CONTEXT * frequency[ids.get(tokens[-1], UNKNOWN_ID)]
        for_triple /= sum(after_last_two.values()) + 1
        for token in followers:
            boost = for_pair * after_last[token] + for_triple * after_last_two.get(token, 0)
            scores[token] += boost
            added += boost
    return added
