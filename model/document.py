"""Reading the text before the caret: the finished tokens, and the word still being typed."""

from collections import deque
from dataclasses import dataclass

from .adaptation import Memory
from .loaded import Model
from .tokenizer import START, START_ID, UNKNOWN_ID, starts_sentence
from .trie import Node, Span

# Only the end of a document is read, which bounds the cost. The cut moves in steps, so that most
# keystrokes only add to what was read before.
WINDOW_TOKENS = 1500
WINDOW_CHARACTERS, WINDOW_STEP = 12_000, 2_000
LONGEST_CHUNK = 400
_REMEMBERED = 12


@dataclass(slots=True)
class Context:
    """What finished text leads to."""

    pieces: list[str]
    tokens: list[str]
    node: Node
    spans: list[Span]
    text: str = ""
    memory: Memory | None = None

    def piece(self, token: str) -> str:
        """How a token of the text was last written."""
        return self.pieces[self._last_place(token)].replace("’", "'")

    def is_name(self, token: str) -> bool:
        """Whether the text last had the token with a capital that no sentence start or shouting explains."""
        if token not in self.tokens:
            return False
        place = self._last_place(token)
        piece = self.pieces[place]
        return not (piece.islower() or piece.isupper() or starts_sentence(self.tokens[max(0, place - 4) : place]))

    def _last_place(self, token: str) -> int:
        return len(self.tokens) - 1 - self.tokens[::-1].index(token)


class Reader:
    """Remembers its last few contexts, only to save work: no result depends on earlier calls."""

    def __init__(self, model: Model) -> None:
        self._model = model
        node = (START_ID,)
        self._empty = Context(["\n"], [START], node, model.trie.spans(node))
        self._recent: deque[Context] = deque([self._empty], _REMEMBERED)

    def read(self, text: str) -> tuple[Context, str]:
        """The context, and the word being typed as it stands at the end of the text."""
        if len(text) > WINDOW_CHARACTERS:
            text = text[(len(text) - WINDOW_CHARACTERS) // WINDOW_STEP * WINDOW_STEP :]
        cut = text.rfind(" ") + 1
        cut = text.rfind("\n", cut) + 1 or cut
        context, chunk = self._context(text[:cut]), text[cut:][-LONGEST_CHUNK:]
        typed = self._model.rules.open_word(chunk) if chunk else ""
        if len(typed) < len(chunk):
            context = self._extended(context, chunk[: len(chunk) - len(typed)])
        return context, typed

    def _context(self, finished: str) -> Context:
        known = self._recent[0]
        if known.text == finished:
            return known
        if not finished.startswith(known.text):
            known = next((each for each in tuple(self._recent) if finished.startswith(each.text)), self._empty)
        context = known if len(known.text) == len(finished) else self._extended(known, finished[len(known.text) :])
        self._recent.appendleft(context)
        return context

    def _extended(self, context: Context, more: str) -> Context:
        pieces = self._model.rules.pieces(more.replace("\r\n", "\n").replace("\r", "\n"))
        extended = self.followed_by(context, pieces[-WINDOW_TOKENS:])
        extended.text = context.text + more
        return extended

    def followed_by(self, context: Context, pieces: list[str]) -> Context:
        rules, trie, ids = self._model.rules, self._model.trie, self._model.vocabulary.ids
        tokens = [rules.token(piece) for piece in pieces]
        node = context.node
        for token in tokens[-len(trie.levels) :]:
            node = trie.advance(node, ids.get(token, UNKNOWN_ID))
        pieces, tokens = context.pieces + pieces, context.tokens + tokens
        del pieces[:-WINDOW_TOKENS], tokens[:-WINDOW_TOKENS]
        return Context(pieces, tokens, node, trie.spans(node))
