"""The small tables behind the exploration tabs. They describe all the text read, before any is set aside or pruned."""

from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .lexicon import CONTENT_WORD, Lexicon
from .phrases import Phrases
from .survey import Survey, Tally


def source_figures(survey: Survey, lexicon: Lexicon) -> pa.Table:
    """A row for each source and a last one, with no name, for all; the same again for a sample."""
    rows = []
    for sampled, tallies in enumerate([survey.whole] if survey.used is survey.whole else [survey.whole, survey.used]):
        for source, group in [*zip(survey.sources, ([tally] for tally in tallies), strict=True), (None, tallies)]:
            rows.append({"source": source and source.name, "sampled": bool(sampled), **_figures(group, lexicon)})
    return pa.Table.from_pylist(rows)


def _figures(tallies: list[Tally], lexicon: Lexicon) -> dict[str, Any]:
    is_present = np.zeros(len(lexicon), bool)
    for tally in tallies:
        is_present[lexicon.id_of_form[tally.forms]] = True
    return {
        "bytes": sum(tally.bytes for tally in tallies),
        "lines": sum(tally.lines for tally in tallies),
        "blank_lines": sum(tally.blank_lines for tally in tallies),
        "words": sum(words * lines for tally in tallies for words, lines in tally.line_lengths.items()),
        "longest_line": max(tally.longest_line for tally in tallies),
        "distinct_words": np.count_nonzero(lexicon.kinds[is_present]),
    }


def line_lengths(survey: Survey) -> pa.Table:
    by_group: list[Counter[int]] = [Counter() for _ in survey.group_names]
    for group, tally in zip(survey.groups, survey.used, strict=True):
        by_group[group].update(tally.line_lengths)
    rows = [
        {"source": name, "words": words, "lines": lines}
        for name, lengths in zip(survey.group_names, by_group, strict=True)
        for words, lines in sorted(lengths.items())
        if words
    ]
    return pa.Table.from_pylist(rows)


def spectrum(lexicon: Lexicon) -> pa.Table:
    """How many distinct words have each count, commonest first: all that Zipf and coverage curves need."""
    totals = lexicon.group_counts.sum(axis=1)[lexicon.kinds > 0]
    counts, words = np.unique(totals[totals > 0], return_counts=True)
    return pa.table({"count": counts[::-1], "words": words[::-1]})


def common_phrases(phrases: list[Phrases], lexicon: Lexicon, group_names: list[str]) -> pa.Table:
    """The leading phrases of each order, with a row for each source that has them."""
    written = pc.coalesce(lexicon.table["form"], lexicon.table["token"]).to_numpy()
    is_offensive = lexicon.table["offensive"].to_numpy()
    parts = []
    for order, leaders in enumerate(phrases, 1):
        rows, groups = np.nonzero(leaders.counts)
        columns = {
            "order": np.full(len(rows), order, np.int8),
            "phrase": pa.array(map(" ".join, written[leaders.words]), pa.string()).take(rows),
            "has_stop_word": leaders.kinds[rows] != CONTENT_WORD,
            "offensive": is_offensive[leaders.words].any(axis=1)[rows],
            "source": pa.array(group_names).take(groups),
            "count": leaders.counts[rows, groups],
        }
        parts.append(pa.table(columns))
    return pa.concat_tables(parts)


def summaries(survey: Survey, lexicon: Lexicon, phrases: list[Phrases]) -> dict[str, pa.Table]:
    return {
        "sources": source_figures(survey, lexicon),
        "line-lengths": line_lengths(survey),
        "spectrum": spectrum(lexicon),
        "phrases": common_phrases(phrases, lexicon, survey.group_names),
    }
