"""The one tokenizer, for training and for typing.

Text is cut into *pieces* (as written: ``Don’t``, ``3.5``), and each piece stands for a *token*
(as counted: ``don't``, ``<num>``). No rule looks across a space, so text can be tokenized a
space-separated chunk at a time, in any order. Both the build and the predictor rely on that.
"""

import re
import unicodedata

import regex

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
MARKERS = (START, END, UNKNOWN)
START_ID, END_ID, UNKNOWN_ID = range(3)
LONGEST_WORD = 48

_ABBREVIATIONS = "mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|sen|gov|lt|sgt|capt|approx|bzw|ca|nr|esim|ул"
_ADDRESS_END = r"""[^\s.,;:!?)\]“”'’]"""
# The first rule that matches wins. A piece of a kind in angle brackets is counted as that kind.
_RULES = {
    "<url>": rf"""(?i:https?://|www\.)(?:\S*{_ADDRESS_END})?
        | \w[\w.+-]{{0,63}}+@\w[\w-]*(?:\.[\w-]+)*
        | \w[\w-]{{0,63}}+(?:\.[\w-]{{1,63}}){{0,3}}\.(?:com|org|net|edu|gov|info|co|io|ly|uk|de|fi|ru)\b
          (?:/\S*{_ADDRESS_END})?""",
    "<handle>": r"@\w+",
    "<tag>": r"\#\w+",
    "<num>": r"\d+(?:[.,:/]\d+)*\w*(?:['’]s\b)?",
    "dotted": rf"\p{{L}}(?:\.\p{{L}}\b){{1,8}}\.? | (?i:{_ABBREVIATIONS})\.(?!\.)",
    "<initial>": r"(?!I)\p{Lu}\.(?!\.)",
    "<long>": rf"\p{{L}}(?:\w|['’](?=\p{{L}})){{{LONGEST_WORD},}}+",
    "word": r"\p{L}\w*+(?:['’]\p{L}\w*+)*",
    "<emoji>": r"""[:;=]-?(?:[()]+|[DPp]\b) | <3+
        | [\p{Extended_Pictographic}\p{So}][\p{Extended_Pictographic}\p{So}\p{Sk}\p{M}\u200d]*""",
    "stop": r"[.!?…]+",
    "mark": r"""[,;:()“”&$%/'’‘] | -+ | [–—]+""",
    "<symbol>": r"""\S[*_=+~^<>|\\]*""",
}
# The commonest pieces, which the rules would reach late. This changes no result, and halves the time.
_SHORTCUTS = r"""[\n,“”()‘] | [A-Za-z]++(?![\w'’.@+:-]) | [.!?]++(?!…) | [A-Za-z]{7,}+(?=[.:]\n)"""
_PIECE = regex.compile("|".join([_SHORTCUTS, *_RULES.values()]), regex.VERBOSE)
_KIND = regex.compile("|".join(f"({rule})" for rule in _RULES.values()), regex.VERBOSE)
_KINDS = list(_RULES)
# Different words follow different kinds of number. All other numbers are <num>.
_NUMBER_KINDS = re.compile(
    r"(?P<one>1)|(?P<two>2)|(?P<digit>\d)|(?P<year>(?:19|20)\d\d)|(?P<ordinal>\d+(?:st|nd|rd|th))"
    r"|(?P<time>\d+(?::.*|[ap]m))|(?P<decimal>\d+\.\d+)|(?P<large>\d[\d,]{2,})"
)

# Windows-1252 punctuation that was decoded as Latin-1, look-alikes, and characters with no width.
_REPAIRS = {
    **dict(zip("\x85\x91\x92\x93\x94\x96\x97", '…‘’""–—', strict=True)),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("ʼ´`", "’"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\xad\u200e\u200f\u2060\ufeff", ""),
}
_SPACES = r"\x00-\x09\x0b-\x1f\x7f-\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ud800-\udfff"
_COLOUR_CODE = r"(?:(?<=\x1b)\[[\d;]*m)?"
_DAMAGE = re.compile(f"[{_SPACES}{''.join(map(re.escape, _REPAIRS))}]{_COLOUR_CODE}")
_OPENING_QUOTE = re.compile(r'"(?<![^\s(\[—–]")')
_OPENING_APOSTROPHE = re.compile(r"['’](?<![^\s(\[“]['’])")
_LONE_HYPHEN = re.compile(r"-(?<!\w-)-*|--+")
_OPEN_ABBREVIATION = re.compile(r"(?<![^\s(\"])[^\W\d_Ii]\.$")

_SENTENCE_ENDS = frozenset({START, ".", "!", "?"})
_SEE_THROUGH = frozenset({"“", "”", "‘", "'", "(", ")", "<emoji>"})


def repair(text: str) -> str:
    """The text with damage undone, odd spaces and controls made spaces, and accents composed."""
    return unicodedata.normalize("NFC", _DAMAGE.sub(_mended, text))


def _mended(found: re.Match[str]) -> str:
    is_colour_code = len(found[0]) > 1
    return "" if is_colour_code else _REPAIRS.get(found[0], " ")


def fold(word: str) -> str:
    """The token of a word: what all its cases and both apostrophes share."""
    return word.lower().replace("’", "'")


def is_word(token: str) -> bool:
    """Whether the token may be suggested. All others serve only as context."""
    return token[0].isalpha()


def starts_sentence(tokens: list[str]) -> bool:
    """Whether the word after these tokens is the first of a sentence."""
    for token in reversed(tokens):
        if token not in _SEE_THROUGH:
            return token in _SENTENCE_ENDS
    return True


class Tokenizer:
    """The rules for ordinary text."""

    keeps_case = False

    def pieces(self, text: str) -> list[str]:
        """The pieces of the text. Each line break is a piece too."""
        if text.isascii() and (word := text.rstrip(" ")).isalpha():
            return [word]  # While someone types, most calls are for one more plain word.
        text = _OPENING_QUOTE.sub("“", repair(text)).replace('"', "”")
        return _PIECE.findall(_LONE_HYPHEN.sub("—", _OPENING_APOSTROPHE.sub("‘", text)))

    def token(self, piece: str) -> str:
        """What the piece is counted as."""
        if piece.isalpha() and len(piece) <= LONGEST_WORD:
            return piece.lower()
        if piece == "\n":
            return START
        found = _KIND.fullmatch(piece)
        kind = _KINDS[found.lastindex - 1] if found and found.lastindex else "<symbol>"
        if kind == "stop":
            return "?" if "?" in piece else "!" if "!" in piece else "." if piece == "." else "…"
        if kind == "mark":
            return "—" if piece[0] in "–—" else fold(piece)
        if kind == "<num>":
            number = _NUMBER_KINDS.fullmatch(piece)
            return f"<{number.lastgroup}>" if number else kind
        return kind if kind[0] == "<" else fold(piece)

    def tokens(self, text: str) -> list[str]:
        return [self.token(piece) for piece in self.pieces(text)]

    def prefix(self, typed: str) -> str:
        """What the tokens of words that begin this way begin with."""
        return typed.lower() if typed.isascii() and "`" not in typed else fold(repair(typed))

    def open_word(self, chunk: str) -> str:
        """The end of the chunk that is a word still being typed, exactly as it stands there."""
        if chunk.isalpha() and len(chunk) <= LONGEST_WORD:
            return chunk
        repaired = repair(chunk)
        if found := _OPEN_ABBREVIATION.search(repaired):
            return found[0] if chunk.endswith(found[0]) else ""
        body = repaired[:-1] if repaired.endswith(("'", "’")) else repaired
        last = (self.pieces(body) or [""])[-1]
        if not body.endswith(last) or last.endswith(".") or not is_word(self.token(last)):
            return ""
        word = last + repaired[len(body) :]
        endings = (chunk[-length:] for length in range(1, 4 * LONGEST_WORD))
        return word if chunk.endswith(word) else next((end for end in endings if repair(end) == word), "")


class Pretokenized(Tokenizer):
    """For text that is already tokenized: split on white space, and keep every piece as it is."""

    keeps_case = True
    _PIECE = re.compile(r"\n|[^ \t\n\r\f\v\0]+")

    def pieces(self, text: str) -> list[str]:
        return self._PIECE.findall(text)

    def token(self, piece: str) -> str:
        return START if piece == "\n" else UNKNOWN if piece in MARKERS else piece

    def prefix(self, typed: str) -> str:
        return typed


def tokenizer_for(pretokenized: bool) -> Tokenizer:
    return Pretokenized() if pretokenized else Tokenizer()
