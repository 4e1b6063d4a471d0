"""What a model folder says about its corpus, as pandas frames."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from .loaded import Model
from .tables import Array, ngram_table
from .tokenizer import UNKNOWN_ID
from .trie import Node, best_first, lookup

ALL_SOURCES = "All sources"
COVERAGES = (0.5, 0.9, 0.95)


@dataclass(frozen=True)
class Followers:
    phrase: str
    uses: int
    pruned_uses: int
    """How many of its uses went on in a way too rare to be kept."""
    words: pd.DataFrame


class Corpus:
    def __init__(self, model: Model) -> None:
        self.model, self.manifest = model, model.tables.manifest
        self.sources: list[str] = self.manifest["corpus"]["sources"]

    def _frame(self, table: str) -> pd.DataFrame:
        frame: pd.DataFrame = self.model.tables.table(table).to_pandas(use_threads=False)
        return frame

    def figures(self) -> pd.DataFrame:
        frame = self._frame("sources")
        name = frame["source"].fillna(ALL_SOURCES)
        if frame["sampled"].any():
            name += frame["sampled"].map({True: " (sample)", False: " (whole)"})
        return pd.DataFrame(
            {
                "Source": name,
                "MB": (frame["bytes"] / 1e6).round(2),
                "Lines": frame["lines"],
                "Words": frame["words"],
                "Words a line": (frame["words"] / frame["lines"].clip(lower=1)).round(1),
                "Longest line": frame["longest_line"],
                "Distinct words": frame["distinct_words"],
            }
        )

    def line_lengths(self) -> pd.DataFrame:
        frame = self._frame("line-lengths").set_axis(["Source", "Words", "Lines"], axis=1)
        return frame.assign(Share=frame["Lines"] / frame.groupby("Source")["Lines"].transform("sum"))

    @cached_property
    def _ranked_counts(self) -> Array:
        spectrum = self._frame("spectrum")
        return np.repeat(spectrum["count"].to_numpy(), spectrum["words"])

    def ranks(self) -> pd.DataFrame:
        """Count and coverage at ranks that are even on a log scale."""
        counts = self._ranked_counts
        ranks = np.unique(np.geomspace(1, len(counts), 120).round().astype(int))
        coverage = counts.cumsum()[ranks - 1] / counts.sum()
        return pd.DataFrame({"Rank": ranks, "Count": counts[ranks - 1], "Coverage": coverage})

    def words_to_cover(self) -> pd.DataFrame:
        running = self._ranked_counts.cumsum()
        return pd.DataFrame(
            {"Coverage": COVERAGES, "Rank": running.searchsorted(np.array(COVERAGES) * running[-1]) + 1}
        )

    def ngram_sizes(self) -> pd.DataFrame:
        sizes = self.manifest["ngrams"]
        orders = range(1, len(sizes["kept"]) + 1)
        return pd.DataFrame({"Order": orders, "Before pruning": sizes["counted"], "After pruning": sizes["kept"]})

    @cached_property
    def _phrases(self) -> pd.DataFrame:
        return self._frame("phrases")

    def _counts_by_source(self, order: int, stop_words: bool, clean: bool) -> pd.DataFrame:
        rows = self._phrases
        rows = rows[(rows["order"] == order) & (stop_words | ~rows["has_stop_word"]) & ~(clean & rows["offensive"])]
        places, phrases = pd.factorize(rows["phrase"])
        counts = np.zeros((len(phrases), len(self.sources)), np.int64)
        counts[places, pd.Index(self.sources).get_indexer(pd.Index(rows["source"]))] = rows["count"]
        return pd.DataFrame(counts, phrases, self.sources)

    def commonest(self, order: int, source: str | None, count: int, stop_words: bool, clean: bool) -> pd.DataFrame:
        by_source = self._counts_by_source(order, stop_words, clean)
        counts = by_source.sum(axis=1) if source is None else by_source[source]
        top = counts[counts > 0].sort_values(ascending=False, kind="stable").head(count)
        return pd.DataFrame({"Phrase": top.index, "Count": top.to_numpy()})

    def distinctive(self, order: int, source: str | None, count: int, stop_words: bool, clean: bool) -> pd.DataFrame:
        """Among the common phrases, those that each source uses most beyond the others' rate."""
        by_source, lengths = self._counts_by_source(order, stop_words, clean), self.line_lengths()
        words = (lengths["Words"] * lengths["Lines"]).groupby(lengths["Source"]).sum()
        names = [name for name in self.sources if name in words.index and source in (None, name)]
        parts = []
        for name in names:
            here, elsewhere = by_source[name], by_source.sum(axis=1) - by_source[name]
            # Ten evenly spread uses are added, so that a handful of real ones cannot make a large ratio.
            share = words[name] / words.sum()
            ratio = (here + 10 * share) / (elsewhere + 10 * (1 - share)) * (1 - share) / share
            columns = {"Source": name, "Phrase": here.index, "Count": here, "Elsewhere": elsewhere}
            frame = pd.DataFrame({**columns, "Times as often": ratio.round(1)})
            parts.append(frame[frame["Times as often"] > 1].nlargest(max(1, count // len(names)), "Times as often"))
        return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()

    def find(self, phrase: str) -> tuple[int, ...] | None:
        """The word ids of a phrase's end, as much as the model's order allows; None unless the model holds it."""
        model = self.model
        tokens = model.rules.tokens(phrase.replace("\n", " "))[1 - model.tables.order :]
        words = tuple(model.vocabulary.ids.get(token, UNKNOWN_ID) for token in tokens)
        return words if words and UNKNOWN_ID not in words and len(self._node(words)) == len(words) else None

    def followers(self, words: tuple[int, ...], count: int, clean: bool) -> Followers:
        """The words that most often follow a phrase that `find` gave."""
        vocabulary, trie, node = self.model.vocabulary, self.model.trie, self._node(words)
        level, longer, row = trie.levels[len(words) - 1], trie.levels[len(words)], node[-1]
        low, high = level.first_child[row], level.first_child[row + 1]
        uses, counts = int(self._counts(level.order, row, row + 1)[0]), self._counts(longer.order, low, high)
        ranked = ((longer.word[low + place], counts[place]) for place in best_first(counts, 0, high - low, count + 300))
        banned = vocabulary.offensive if clean else ()
        top = dict(islice(((w, n) for w, n in ranked if w >= vocabulary.first_word and w not in banned), count))
        frame = pd.DataFrame({"Next word": map(vocabulary.form, top), "Count": top.values()})
        frame["Corpus share"] = frame["Count"] / uses
        frame["Model probability"] = list(lookup(trie.spans(node), top).values())
        shown = " ".join("…" if vocabulary.tokens[word][0] == "<" else vocabulary.form(word) for word in words)
        return Followers(shown, uses, uses - int(counts.sum()), frame)

    def _node(self, words: tuple[int, ...]) -> Node:
        node: Node = ()
        for word in words:
            node = self.model.trie.advance(node, word)
        return node

    def _counts(self, order: int, low: int, high: int) -> Array:
        """Counts are only needed here, so they stay compressed and just the row groups in question are read."""
        file = self.model.tables.open(ngram_table(order))
        ends = np.cumsum([file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)])
        first, last = np.minimum(ends.searchsorted([low, high], side="right"), len(ends) - 1).tolist()
        counts = file.read_row_groups(list(range(first, last + 1)), ["count"], use_threads=False)["count"].to_numpy()
        start = ends[first - 1] if first else 0
        return counts[low - start : high - start]  # type: ignore[no-any-return]
