"""Stop words for the corpus's language. The lists are model-labelled."""

from pathlib import Path

LISTS = Path(__file__).with_name("stopwords")
# A language's own list covers 20% (Finnish) to 50% (English) of its running words; another's, under 10%.
LEAST_COVERAGE = 0.12
COMMONEST = 100


def choose_stop_words(counts: dict[str, int], total: int) -> tuple[str | None, list[str]]:
    """The language and its stop words, given the counts of the commonest words, in falling order.

    Where no list fits, the language is None and the commonest words stand in for one.
    """
    lists = {file.stem: file.read_text(encoding="utf-8").split() for file in sorted(LISTS.glob("*.txt"))}
    coverage = {language: sum(counts.get(word, 0) for word in words) / total for language, words in lists.items()}
    language = max(coverage, key=coverage.__getitem__)
    if coverage[language] >= LEAST_COVERAGE:
        return language, lists[language]
    return None, list(counts)[: min(COMMONEST, len(counts) // 10)]
