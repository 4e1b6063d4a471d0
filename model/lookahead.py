"""The answer for a text, and for the texts that the next key most likely makes.

A page that holds these repaints without waiting for the network. Each one is simply the
predictor's answer for that text, so what is shown early is what would have come later.
"""

from collections import Counter
from typing import Any, TypedDict

from .document import Context
from .predictor import Predictor
from .tokenizer import fold

SLOTS = 3
MOST_KEYS, ENOUGH_CHANCE = 20, 0.99
_WORDS_CONSULTED = 14
# How a finished word is followed, in running text.
_AFTER_WORD = {" ": 0.85, ".": 0.08, ",": 0.06}
# The commonest keys after a space that start no word of the model's, and capitals that start names.
_BETWEEN_WORDS = '"(12ISMC'
_OPENERS = tuple("([{“‘„«¿¡/-–—")


class Answer(TypedDict):
    typed: str
    """The end of the text that a pick replaces."""
    lead: str
    """What a pick puts before the word: a space, if one is missing."""
    words: list[str]


def answer(predictor: Predictor, text: str) -> Answer:
    context, typed = predictor.reader.read(text)
    words = [each.word for each in predictor.written(context, typed, predictor.rank(context, typed, SLOTS))]
    return {"typed": typed, "lead": "" if typed or _is_open(context, text) else " ", "words": words}


def _is_open(context: Context, text: str) -> bool:
    """Whether a word can start right after the text."""
    return not text or text[-1].isspace() or text.endswith(_OPENERS) or context.tokens[-1] in ("“", "‘")


def likely_keys(predictor: Predictor, text: str) -> list[str]:
    context, typed = predictor.reader.read(text)
    if not typed and not _is_open(context, text):
        return [" ", *("0,." if text[-1].isdigit() else text[-1])]
    prefix = predictor.model.rules.prefix(typed)
    ranked = predictor.written(context, typed, predictor.rank(context, typed, _WORDS_CONSULTED))
    fitting = [each for each in ranked if fold(each.word).startswith(prefix)]
    chances: Counter[str] = Counter()
    for place, (word, probability) in enumerate(fitting):
        # A word in a slot is often picked, so it must not crowd out the keys of the words that are not.
        weight = min(probability, fitting[SLOTS].probability) if place < SLOTS < len(fitting) else probability
        for key, share in ({word[len(prefix)]: 1} if len(word) > len(prefix) else _AFTER_WORD).items():
            chances[key] += share * weight  # type: ignore[assignment]
    if len(fitting) == _WORDS_CONSULTED:
        # The words not consulted are spread over the letters as running text is.
        letters = predictor.model.speller.next_letters(prefix)
        rest = fitting[-1].probability * _WORDS_CONSULTED if prefix else 1 - sum(p for _, p in fitting)
        is_capital = not typed and all(word[0].isupper() for word, _ in fitting)
        scale = rest / (sum(letters.values()) or 1)
        for letter, frequency in letters.items():
            chances[letter.upper() if is_capital else letter] += scale * frequency  # type: ignore[assignment]
    keys, missing = [] if typed else list(_BETWEEN_WORDS), ENOUGH_CHANCE * chances.total()
    for key, chance in chances.most_common(MOST_KEYS):
        if missing > 0:
            keys.append(key)
            missing -= chance
    return keys


def _is_fragment(predictor: Predictor, now: Answer) -> bool:
    """Whether the typed letters are plainly only the start of a word, so that what would follow them is noise."""
    prefix, offered = fold(now["typed"]), [fold(word) for word in now["words"]]
    may_be_whole = prefix in offered or (len(prefix) > 1 and prefix in predictor.model.common_forms)
    return not may_be_whole and any(word.startswith(prefix) for word in offered)


def reply(predictor: Predictor, text: str, after_pick: bool = False) -> dict[str, Any]:
    """The answer; the words that would follow the typed one; and (removed, added, answer) for likely edits."""
    now = answer(predictor, text)
    edits = [("", key) for key in likely_keys(predictor, text)]
    edits += [(now["typed"], f"{now['lead']}{word} ") for word in now["words"]]
    if now["typed"]:
        edits.append(("", " "))
    if after_pick:  # Punctuation takes the place of the space that the pick added.
        edits += [(" ", mark) for mark in ".,!?"]
    ahead = {edit: answer(predictor, text.removesuffix(edit[0]) + edit[1]) for edit in dict.fromkeys(edits)}
    then = ahead["", " "]["words"] if now["typed"] and not _is_fragment(predictor, now) else []
    return {"now": now, "then": then, "ahead": [[*edit, found] for edit, found in ahead.items()]}
