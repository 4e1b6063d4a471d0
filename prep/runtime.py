"""The one place that finds the run-time package: `model` in a checkout, `nextword.model` when installed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING or __package__ == "prep":
    from model import Predictor, adaptation, offensive, tables, tokenizer, trie
    from model.errors import NextwordError
    from model.loaded import Model
    from model.tables import Array, Tables
else:
    from ..model import Predictor, adaptation, offensive, tables, tokenizer, trie
    from ..model.errors import NextwordError
    from ..model.loaded import Model
    from ..model.tables import Array, Tables

__all__ = [
    "Array",
    "Model",
    "NextwordError",
    "Predictor",
    "Tables",
    "adaptation",
    "offensive",
    "tables",
    "tokenizer",
    "trie",
]
