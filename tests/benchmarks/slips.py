"""Slip tolerance: how often a word typed in full, with one random edit, is among the three slots."""

import random
import re
import string
from collections.abc import Iterator

WORD = re.compile(r"(?<![\w@#'’])[A-Za-z]{5,}(?![\w'’])")


def slipped(word, rng):
    """One insertion, deletion, substitution or swap, anywhere after the first letter."""
    while True:
        place, letter = rng.randrange(1, len(word) + 1), rng.choice(string.ascii_lowercase)
        head, tail = word[:place], word[place:]
        typed = head + rng.choice([letter + tail, tail[1:], letter + tail[1:], tail[1:2] + tail[:1] + tail[2:]])
        if typed.lower() != word.lower():
            return typed


def slip_cases(lines, seed=0) -> Iterator[tuple[str, str]]:
    """The text up to and with each slipped word, and the word that was meant."""
    rng = random.Random(seed)
    for line in lines:
        for found in WORD.finditer(line):
            yield line[: found.start()] + slipped(found[0], rng), found[0].lower()


def slip_tolerance(predictor, lines):
    hits = [meant in [each.word.lower() for each in predictor.suggest(text)] for text, meant in slip_cases(lines)]
    return 100 * sum(hits) / len(hits)
