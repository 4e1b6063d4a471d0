"""All that the server knows of one visitor. It lives in memory, for as long as she is connected."""

from typing import Any

from .errors import NextwordError
from .explain import explain
from .loaded import Model
from .lookahead import reply
from .personal import Personal
from .predictor import Predictor

# The page sends less than this; see www/suggestions.js and www/words.js.
LONGEST_TEXT, MOST_LEARNED_AT_ONCE = 32_000, 32_000


class Visit:
    """The page's requests. Their arguments come from the network, so each is checked."""

    def __init__(self, model: Model) -> None:
        self._predictor = Predictor(model)

    def handle(self, name: str, request: Any) -> dict[str, Any]:
        return self.suggest(request) if name == "suggest" else self.change_words(request)

    def suggest(self, request: Any) -> dict[str, Any]:
        match request:
            case {"text": str(text), "clean": bool(clean), "afterPick": bool(after_pick), "explain": bool(explains)}:
                text = text[-LONGEST_TEXT:]
                if clean != self._predictor.clean:
                    self._predictor.personalise(self._predictor.personal, clean)
                explanation = explain(self._predictor, text) if explains else None
                return {**reply(self._predictor, text, after_pick), "explanation": explanation}
        raise NextwordError("That request was not understood.")

    def change_words(self, request: Any) -> dict[str, Any]:
        """Change her words, and say what the browser has to change in its copy; None removes an entry."""
        personal = self._predictor.personal
        before = personal.stored()
        match request:
            case {"load": stored}:
                personal = Personal()
                personal.merge(stored)
                before = stored
            case {"import": stored}:
                personal.merge(stored)
            case {"learn": [*texts]} if _are_learnable(texts):
                personal.learn(texts)
            case {"action": "add" | "forget" | "hide" | "unhide" as action, "word": word}:
                getattr(personal, action)(word)
            case _:
                raise NextwordError("That request was not understood.")
        self._predictor.personalise(personal, self._predictor.clean)
        after = personal.stored()
        return {
            "hidden": after["hidden"],
            **{part: _changes(before[part], after[part]) for part in ("words", "phrases")},
        }


def _are_learnable(texts: list[Any]) -> bool:
    are_pairs = all(isinstance(pair, list | tuple) and [*map(type, pair)] == [str, str] for pair in texts[:1001])
    return are_pairs and len(texts) <= 1000 and sum(len(a) + len(b) for a, b in texts) <= MOST_LEARNED_AT_ONCE


def _changes(before: dict[str, int], after: dict[str, int]) -> dict[str, int | None]:
    changed = {key: count for key, count in after.items() if before.get(key) != count}
    return {**dict.fromkeys(before.keys() - after.keys()), **changed}
