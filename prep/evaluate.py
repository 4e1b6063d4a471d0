"""How well a model predicts a text, as if each line were typed into an empty box."""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import psutil

from .options import Reading
from .progress import stage
from .read import read_lines
from .runtime import Array, NextwordError, Predictor, tokenizer, trie
from .sources import find_sources

SLOTS = 3
# Scoring has its own plain idea of a word, so that figures compare across tokenizers and with other
# predictors. Numbers, handles and tags count as words, and so as misses.
TARGET = re.compile(r"[\w@#]+(?:['’]\w+)*")
QUICK_SCORE_CHARACTERS = 25_000

Scores = dict[str, Any]


@dataclass
class Trial:
    """What typing one text came to."""

    lines: list[tuple[int, int, int]] = field(default_factory=list)
    """For each line: its words, and how many of them were the first suggestion, and among the three."""
    characters: int = 0
    keys_saved: int = 0
    seconds: list[float] = field(default_factory=list)
    tokens: int = 0
    unknown_tokens: int = 0
    log_probability: float = 0.0

    def type_line(self, predictor: Predictor, line: str) -> None:
        words = first = among_three = 0
        for found in TARGET.finditer(line):
            target = tokenizer.fold(found[0])
            words += 1
            for caret in range(*found.span()):
                slots = self._slots(predictor, line[:caret])
                if target in slots:
                    first += caret == found.start() and slots[0] == target
                    among_three += caret == found.start()
                    # The pick is one key. It gives the rest of the word, and a space.
                    self.keys_saved += found.end() - caret + line.startswith(" ", found.end()) - 1
                    break
        self.lines.append((words, first, among_three))
        self.characters += len(line)

    def _slots(self, predictor: Predictor, text: str) -> list[str]:
        start = time.perf_counter()
        suggestions = predictor.suggest(text, SLOTS)
        self.seconds.append(time.perf_counter() - start)
        return [tokenizer.fold(suggestion.word) for suggestion in suggestions]

    def score_line(self, predictor: Predictor, line: str) -> None:
        self.type_line(predictor, line)
        self._add_likelihood(predictor, line)

    def _add_likelihood(self, predictor: Predictor, line: str) -> None:
        model, node = predictor.model, (tokenizer.START_ID,)
        tokens = model.rules.tokens(line)
        for token in [*tokens, tokenizer.END] if tokens else []:
            word = model.vocabulary.ids.get(token, tokenizer.UNKNOWN_ID)
            self.tokens += 1
            if word == tokenizer.UNKNOWN_ID:
                self.unknown_tokens += 1
            else:
                self.log_probability += math.log(max(trie.lookup(model.trie.spans(node), [word])[word], 1e-99))
            node = model.trie.advance(node, word)  # type: ignore[assignment]

    @property
    def words(self) -> int:
        return sum(line[0] for line in self.lines)


def scores(trials: list[Trial], predictor: Predictor) -> Scores:
    """The figures of one text, or of several with equal weight. Shares are percentages."""
    result: Scores = {"words": sum(trial.words for trial in trials)}
    for name, column in (("top1", 1), ("top3", 2)):
        shares, variances = zip(*(_share(np.array(trial.lines), column) for trial in trials), strict=True)
        share, margin = fmean(shares), 1.96 * math.sqrt(sum(variances)) / len(trials)
        result[name] = round(100 * share, 2)
        result[f"{name}_interval"] = [round(100 * max(share - margin, 0), 2), round(100 * min(share + margin, 1), 2)]
    result["keys_saved"] = round(fmean(100 * trial.keys_saved / trial.characters for trial in trials), 2)
    surprise = fmean(-trial.log_probability / (trial.tokens - trial.unknown_tokens) for trial in trials)
    is_distribution = predictor.model.tables.manifest["smoothing"]["is_distribution"]
    result["perplexity"] = round(math.exp(surprise), 1) if is_distribution else None
    result["unknown_rate"] = round(fmean(100 * trial.unknown_tokens / trial.tokens for trial in trials), 2)
    return result


def latency(trials: list[Trial]) -> Scores:
    microseconds = 1e6 * np.concatenate([trial.seconds for trial in trials])
    return {"mean_us": round(float(microseconds.mean()), 1), "p99_us": round(float(np.quantile(microseconds, 0.99)), 1)}


def quick_scores(predictor: Predictor, lines: list[str], characters: int = QUICK_SCORE_CHARACTERS) -> Scores | None:
    """The scores on the first lines of the test part, which is in random order; None if there is none."""
    trial = Trial()
    for line in lines:
        if trial.characters < characters:
            trial.score_line(predictor, line[:characters])
    return scores([trial], predictor) if trial.words else None


def _share(lines: Array, column: int) -> tuple[float, float]:
    """The share of hits and its variance. Lines are the independent draws, since the words of one are not."""
    words, hits = lines[:, 0], lines[:, column]
    share, draws = hits.sum() / words.sum(), np.count_nonzero(words)
    if draws < 2:
        return float(share), 1.0
    between_lines = ((hits - share * words) ** 2).sum() / words.sum() ** 2 * draws / (draws - 1)
    # A few lines can agree by chance, so never claim more than independent words would (Agresti-Coull).
    eased = (hits.sum() + 2) / (words.sum() + 4)
    return float(share), float(max(between_lines, eased * (1 - eased) / (words.sum() + 4)))


def evaluate_files(model: Path | None, paths: Sequence[Path], reading: Reading) -> Scores:
    """The scores of each file and of all with equal weight, and what the model costs."""
    sources, process = find_sources(paths, reading.locale), psutil.Process()
    before = process.memory_info().rss
    predictor = Predictor.load(model)
    memory = process.memory_info().rss - before
    trials = {}
    for source in sources:
        trial = trials[source.name] = Trial()
        with stage(f"Typing {source.name}", source.stored_bytes, "B") as advance:
            for batch in read_lines(source, reading):
                for line in map(str, batch):
                    trial.score_line(predictor, line[:-1])
                    advance(len(line))
        if not trial.words:
            raise NextwordError(f"{source} holds no words to score.")

    def figures(chosen: list[Trial]) -> Scores:
        return {**scores(chosen, predictor), **latency(chosen)}

    return {
        "files": {name: figures([trial]) for name, trial in trials.items()},
        "overall": figures(list(trials.values())),
        "size_mb": round(predictor.model.tables.megabytes, 2),
        "memory_mb": round(memory / 1e6),
    }
