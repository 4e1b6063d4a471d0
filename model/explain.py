"""Why the suggestions are what they are, and how the phrase most likely goes on."""

from typing import Any

from .document import Context
from .lookahead import answer
from .predictor import Predictor
from .tokenizer import END, START
from .trie import lookup

ROWS = 10
LONGEST_CONTINUATION, BEAM = 5, 3


def explain(predictor: Predictor, text: str) -> dict[str, Any]:
    context, typed = predictor.reader.read(text)
    ranked = predictor.rank(context, typed, ROWS)
    prefix, rows = predictor.model.rules.prefix(typed), []
    usable = min(
        predictor.model.tables.order - 1, context.tokens[::-1].index(START) + 1 if START in context.tokens else 9
    )
    for (_, token), suggestion in zip(ranked, predictor.written(context, typed, ranked), strict=True):
        length = _matched_length(predictor, context, token)
        notes = {
            "in your text": token in context.tokens,
            "one of your words": token in predictor.personal.counts,
            "corrected": not token.startswith(prefix),
        }
        rows.append(
            {
                **suggestion._asdict(),
                "context": None if length is None else _shown(context, length),
                "backed_off": None if length is None else usable - length,
                "notes": [note for note, holds in notes.items() if holds],
            }
        )
    return {"rows": rows, "continuation": continuation(predictor, text)}


def continuation(predictor: Predictor, text: str) -> str:
    """The likeliest next few words, by beam search. It stops where the sentence more likely ends."""
    now = answer(predictor, text)
    before = text.removesuffix(now["typed"]) + now["lead"]
    beam = [(probability, [word]) for word, probability in predictor.suggest(text, BEAM)]
    for _ in range(LONGEST_CONTINUATION - 1):
        texts = [f"{before}{' '.join(words)} " for _, words in beam]
        following = [predictor.suggest(each, BEAM) for each in texts]
        if not (beam and following[0]) or _chance_of_end(predictor, texts[0]) > following[0][0].probability:
            break
        longer = [
            (chance * probability, [*words, word])
            for (chance, words), suggestions in zip(beam, following, strict=True)
            for word, probability in suggestions
        ]
        beam = sorted(longer, reverse=True)[:BEAM]
    return " ".join(beam[0][1]) if beam else ""


def _chance_of_end(predictor: Predictor, text: str) -> float:
    ids = predictor.model.vocabulary.ids
    ends = [ids[token] for token in (END, ".", "!", "?") if token in ids]
    return sum(lookup(predictor.reader.read(text)[0].spans, ends).values())


def _matched_length(predictor: Predictor, context: Context, token: str) -> int | None:
    """How many tokens the longest context that holds the word has; None for a word that the model lacks."""
    word = predictor.model.vocabulary.ids.get(token)
    if word is None:
        return None
    return next(level.order - 1 for level, low, high, _ in context.spans if level.find(word, low, high) >= 0)


def _shown(context: Context, length: int) -> str:
    pieces = context.pieces[len(context.pieces) - length :]
    return " ".join("(line start)" if piece == "\n" else piece for piece in pieces)
