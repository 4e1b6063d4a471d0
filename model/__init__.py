"""Run time: load a model folder and suggest words."""

from .errors import NextwordError
from .predictor import Predictor, Suggestion

__all__ = ["NextwordError", "Predictor", "Suggestion"]
