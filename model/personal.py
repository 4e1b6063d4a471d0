"""One writer's own words and phrases. Her browser stores them; this is the copy used while she is connected."""

from bisect import bisect_left
from collections.abc import Iterable
from heapq import nsmallest
from typing import Any

from .adaptation import Memory
from .errors import NextwordError
from .tokenizer import LONGEST_WORD, Tokenizer, fold, is_word, repair, starts_sentence
from .vocabulary import LAST_CHARACTER

STORE_VERSION = 1
MOST_WORDS, MOST_PHRASES, MOST_HIDDEN = 5_000, 10_000, 1_000
# A word is offered from its second use on. One that she adds by hand counts as used this often.
LEAST_USES, ADDED_USES = 2, 10
_MOST_USES = 1_000_000
_RULES = Tokenizer()


class Personal:
    def __init__(self) -> None:
        self.counts: dict[str, int] = {}
        self.forms: dict[str, str] = {}
        self.phrases: dict[str, int] = {}
        """Two or three tokens, joined by spaces."""
        self.hidden: set[str] = set()
        self.forgotten: set[str] = set()
        """Not offered from the document either, until she types them again. These are not stored."""
        self._index()

    def stored(self) -> dict[str, Any]:
        """What the browser keeps and exports (docs/format.md)."""
        words = {self.forms[token]: count for token, count in self.counts.items()}
        return {"version": STORE_VERSION, "words": words, "phrases": dict(self.phrases), "hidden": sorted(self.hidden)}

    def merge(self, stored: Any) -> None:
        """Take in a stored or exported copy. Nothing changes unless all of it is sound."""
        words, phrases, hidden = _checked(stored)
        self._require_room_to_hide(set(map(fold, hidden)))
        for form, count in words.items():
            token = fold(form)
            if count >= self.counts.get(token, 0):
                self.counts[token], self.forms[token] = count, form
            self.forgotten.discard(token)
        for phrase, count in phrases.items():
            self.phrases[phrase] = max(count, self.phrases.get(phrase, 0))
        self.hidden.update(map(fold, hidden))
        self._index()

    def learn(self, texts: Iterable[tuple[str, str]]) -> None:
        """Count the words of each (text before, new text), and the phrases that end in them."""
        for before, text in texts:
            tokens = _RULES.tokens("\n" + before)
            for piece in _RULES.pieces(text):
                token = _RULES.token(piece)
                if is_word(token):
                    self._use(token, piece.replace("’", "'"), starts_sentence(tokens))
                    for phrase in {" ".join([*tokens[-length:], token]) for length in (1, 2)}:
                        self.phrases[phrase] = min(self.phrases.pop(phrase, 0) + 1, _MOST_USES)
                tokens.append(token)
        self._index()

    def add(self, word: str) -> None:
        form = _one_word(word)
        token = fold(form)
        self.counts[token], self.forms[token] = max(self.counts.pop(token, 0), ADDED_USES), form
        self.hidden.discard(token)
        self.forgotten.discard(token)
        self._index()

    def forget(self, word: str) -> None:
        token = fold(_one_word(word))
        self.counts.pop(token, None)
        self.phrases = {phrase: count for phrase, count in self.phrases.items() if token not in phrase.split(" ")}
        if len(self.forgotten) < MOST_WORDS:
            self.forgotten.add(token)
        self._index()

    def hide(self, word: str) -> None:
        token = fold(_one_word(word))
        self._require_room_to_hide({token})
        self.hidden.add(token)

    def unhide(self, word: str) -> None:
        self.hidden.discard(fold(_one_word(word)))

    def memory(self, tokens: list[str]) -> Memory:
        after_last_two = self._followers.get(" ".join(tokens[-2:]), {}) if len(tokens) > 1 else {}
        return Memory(self.counts, self._size, self._followers.get(tokens[-1], {}), after_last_two, self._matching)

    def _matching(self, prefix: str) -> list[str]:
        if not prefix:
            return []  # With no letter typed, only her phrases say anything.
        words = self._offered[bisect_left(self._offered, prefix) : bisect_left(self._offered, prefix + LAST_CHARACTER)]
        return sorted(words, key=self.counts.__getitem__, reverse=True)

    def _use(self, token: str, form: str, at_start: bool) -> None:
        uses = self.counts.pop(token, 0)
        # A capital at the start of a sentence, or shouting, does not show how she writes the word.
        if not uses or not (at_start or form.isupper() or uses >= ADDED_USES):
            self.forms[token] = form
        self.counts[token] = min(uses + 1, _MOST_USES)
        self.forgotten.discard(token)

    def _require_room_to_hide(self, tokens: set[str]) -> None:
        if len(self.hidden | tokens) > MOST_HIDDEN:
            raise NextwordError(f"At most {MOST_HIDDEN:,} words can be hidden; show some again first.")

    def _index(self) -> None:
        """Keep within the limits by dropping the least used, the oldest of equals, and make the look-ups."""
        for counts, most in ((self.counts, MOST_WORDS), (self.phrases, MOST_PHRASES)):
            for key in nsmallest(max(0, len(counts) - most), counts, key=counts.__getitem__):
                del counts[key]
        self.forms = {token: self.forms[token] for token in self.counts}
        self._size = sum(self.counts.values())
        self._offered = sorted(token for token, count in self.counts.items() if count >= LEAST_USES)
        self._followers: dict[str, dict[str, int]] = {}
        for phrase, count in self.phrases.items():
            before, _, token = phrase.rpartition(" ")
            if self.counts.get(token, 0) >= LEAST_USES:
                self._followers.setdefault(before, {})[token] = count


def _one_word(text: Any) -> str:
    pieces = _RULES.pieces(text) if isinstance(text, str) and len(text) <= 4 * LONGEST_WORD else []
    if pieces != [repair(text).strip() if pieces else ""] or not is_word(_RULES.token(pieces[0])):
        raise NextwordError(f"Give one word that starts with a letter, of at most {LONGEST_WORD} letters.")
    return pieces[0].replace("’", "'")


def _checked(stored: Any) -> tuple[dict[str, int], dict[str, int], list[str]]:
    def are_counts(counts: Any, most: int, longest: int) -> bool:
        return (
            isinstance(counts, dict)
            and len(counts) <= most
            and all(0 < len(key) <= longest and type(n) is int and 0 < n <= _MOST_USES for key, n in counts.items())
        )

    match stored:
        case {"version": int(version)} if version > STORE_VERSION:
            raise NextwordError("These words were saved by a newer nextword than this one.")
        case {"version": 1, "words": words, "phrases": phrases, "hidden": [*hidden]} if (
            are_counts(words, MOST_WORDS, LONGEST_WORD)
            and are_counts(phrases, MOST_PHRASES, 7 * LONGEST_WORD)
            and all(is_word(word) and repair(word).split() == [word] for word in words)
            and all(isinstance(word, str) and len(word) <= 2 * LONGEST_WORD for word in hidden)
        ):
            return words, phrases, hidden
    raise NextwordError("That is not a list of words exported from nextword.")
