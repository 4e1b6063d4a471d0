"""Which words are kept out of suggestions and charts while the filter is on."""

import re
from collections.abc import Iterable
from pathlib import Path

from .tokenizer import fold, repair

BUILT_IN = Path(__file__).with_name("offensive.txt")


def parse_list(text: str) -> list[str]:
    lines = (fold(repair(line)).strip() for line in text.splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def offensive_pattern(extra: Iterable[str]) -> str:
    """A pattern for whole listed words, in syntax that Python and Arrow share."""
    entries = [*parse_list(BUILT_IN.read_text(encoding="utf-8")), *extra]
    choices = "|".join(".*".join(map(re.escape, entry.split("*"))) for entry in entries)
    return f"(?i)^(?:{choices})(?:'?s)?$"
