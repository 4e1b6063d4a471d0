import csv
import io
import warnings
from collections import Counter

import pandas as pd
import pytest
from corpora import build_from, count_ngrams, random_lines
from PIL import Image

from model import Predictor
from model.corpus import Corpus
from prep.language import LISTS
from tabs import charts, cloud, clouds, lookup, ngrams, tour
from tabs.figure import Figure, to_csv, to_html
from tabs.selection import Selection
from tabs.studio import Look

PHONE = Look(dark=True, narrow=True)
STOP_WORDS = set((LISTS / "en.txt").read_text().split())
TEXTS = {
    name: [line.replace(" a", " the a").replace(" b", " , b") for line in random_lines(1, 3000, 400)[part]]
    for name, part in (("one", slice(2000)), ("two", slice(2000, None)))
}
TEXTS["two"] += ["the tweet"] * 40


def corpus_of(folder, texts, **options):
    return Corpus(Predictor.load(build_from(folder, texts, **options)).model)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("prep.spill.ROWS_PER_BUCKET", 500)
        patch.setattr("prep.language.LEAST_COVERAGE", 0)
        patch.setattr("prep.phrases.LIST_LENGTH", 30)
        return corpus_of(tmp_path_factory.mktemp("corpus"), TEXTS, order=3, prune=[0, 1], holdout=0.2)


def phrase_counts(lines, order):
    grams = count_ngrams(lines, order).items()
    return Counter({" ".join(g): n for g, n in grams if len(g) == order and all(word.isalpha() for word in g)})


@pytest.mark.parametrize("stop_words", [True, False])
@pytest.mark.parametrize("source", ["one", "two", None])
@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_commonest_phrases_equal_a_plain_count(corpus, order, source, stop_words):
    counts = phrase_counts(TEXTS[source] if source else TEXTS["one"] + TEXTS["two"], order)
    allowed = [pair for pair in counts.items() if stop_words or not STOP_WORDS & set(pair[0].split())]
    expected = sorted(allowed, key=lambda pair: (-pair[1], pair[0]))[:20]
    assert list(corpus.commonest(order, source, 20, stop_words, False).itertuples(index=False)) == expected


def test_source_figures_equal_a_plain_count(corpus):
    lines = TEXTS["one"] + TEXTS["two"]
    counts, total = phrase_counts(lines, 1), corpus.figures().iloc[-1]
    expected = [len(lines), counts.total(), max(map(len, lines)), len(counts)]
    assert total[["Lines", "Words", "Longest line", "Distinct words"]].tolist() == expected
    lengths = corpus.line_lengths().query("Source == 'two'")
    assert dict(zip(lengths["Words"], lengths["Lines"], strict=True)) == Counter(
        len(line.replace(",", "").split()) for line in TEXTS["two"]
    )
    for share, rank in corpus.words_to_cover().itertuples(index=False):
        covered = [sum(n for _, n in counts.most_common(top)) / counts.total() for top in (rank - 1, rank)]
        assert covered[0] < share <= covered[1]


def test_ngram_sizes_equal_a_plain_count(tmp_path):
    counts = count_ngrams(TEXTS["one"], 4)
    del counts["<s>",]
    sizes = corpus_of(tmp_path, TEXTS["one"], order=4, prune=[1]).ngram_sizes()
    assert sizes["Before pruning"].tolist() == list(Counter(sorted(map(len, counts))).values())
    assert sizes["After pruning"].tolist() == list(Counter(sorted(len(g) for g in counts if counts[g] > 1)).values())


def test_a_sample_shows_both_sets_of_figures(tmp_path):
    lines = corpus_of(tmp_path, TEXTS, sample=100).figures().set_index("Source")["Lines"]
    assert (lines["one (whole)"], lines["one (sample)"], lines["All sources (sample)"]) == (2000, 100, 200)


def test_many_sources_share_a_last_group(tmp_path):
    corpus = corpus_of(tmp_path, {f"file{number}": "word " * number for number in range(12)})
    assert len(corpus.figures()) == 13
    assert corpus.commonest(1, "5 other sources", 5, True, True)["Count"].tolist() == [0 + 1 + 2 + 3 + 4]


def test_what_sets_a_source_apart(corpus):
    assert corpus.distinctive(1, "two", 5, True, True)["Phrase"][0] == "tweet"


def test_look_up_gives_corpus_counts_and_owns_up_to_pruning(corpus):
    counts = count_ngrams(TEXTS["one"] + TEXTS["two"], 2)
    found = corpus.followers(corpus.find("The"), 10, True)
    assert found.uses == counts["the",]
    assert found.words["Count"].tolist() == [counts["the", word] for word in found.words["Next word"]]
    assert found.words["Count"].tolist() == sorted((n for g, n in counts.items() if g[:-1] == ("the",)))[::-1][:10]
    note = lookup.what_follows(corpus, PHONE, (corpus.find("the"), corpus.find("unheard of")), True).note
    assert "Pruning removed" in note
    assert "The other phrase is not in the corpus, or is so rare" in note


def test_charts_hide_offensive_words_and_markers_but_not_null(predictor):
    corpus = Corpus(predictor.model)
    clean, unfiltered = (set(corpus.commonest(1, None, 200, True, clean)["Phrase"]) for clean in (True, False))
    assert unfiltered - clean == {"fuck", "fucking", "shit"}
    assert {"null", "nan", "NA", "None", "true"} <= clean
    assert not any("<" in phrase for phrase in clean)
    assert "fuck" not in corpus.followers(corpus.find("what the"), 9, True).words["Next word"].tolist()


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("Das ist die Größe und der Preis", "Größe"),
        ("Se on hyvää ja se ei ole", "hyvää"),
        ("Он и она в Москве", "Москве"),
    ],
)
def test_stop_words_and_clouds_suit_the_language(tmp_path, text, content):
    corpus = corpus_of(tmp_path, text)
    with warnings.catch_warnings(action="error"):  # A missing glyph warns.
        figure = clouds.word_cloud(corpus, PHONE, Selection(1, None, 100, False, True))
    assert set(figure.numbers["Phrase"]) - {"Preis"} == {content}


def test_in_another_language_the_commonest_words_are_the_stop_words(tmp_path):
    corpus = corpus_of(tmp_path, ["le " * 9, *(f"mot{number}" for number in range(12))])
    assert [corpus.commonest(1, None, 1, stop, True)["Phrase"][0] for stop in (True, False)] == ["le", "mot0"]


@pytest.mark.parametrize("top", ["internationalization", "a very long phrase of internationalization " * 2])
def test_a_cloud_has_every_term_and_is_the_same_every_time(top):
    frame = pd.DataFrame({"Phrase": [top, *(f"word{n}" for n in range(99))], "Count": [5000, *range(300, 201, -1)]})
    assert [term for (term, _), *_ in cloud.lay_out(frame, PHONE).layout_] == frame["Phrase"].tolist()
    assert cloud.cloud_png(frame, PHONE) == cloud.cloud_png(frame, PHONE)


def test_bars_keep_the_rows_in_order():
    plot = charts.phrase_bars(pd.DataFrame({"Phrase": ["nan", "$a^$", "NA"], "Count": [9, 5, 2]}), PHONE)
    assert plot.data["value"].tolist() == [9, 5, 2]
    assert [label.get_text().strip() for label in plot.draw().axes[0].texts] == ["nan", "$a^$", "NA"]


@pytest.mark.parametrize("text", [None, "a", {"=one": "a b c", "empty": "", "two": "b c d e"}], ids=str)
def test_every_view_draws_or_says_why_not(tmp_path, text):
    corpus = corpus_of(tmp_path, text) if text else Corpus(Predictor.load().model)
    for figure in tour.every_view(corpus, PHONE):
        if figure.png:
            assert Image.open(io.BytesIO(figure.png)).width >= 700
            assert len(figure.numbers)
            assert figure.alt
        else:
            assert text
            assert figure.note


def test_an_empty_selection_names_its_cause(tmp_path):
    corpus = corpus_of(tmp_path, "the end of")
    assert "stop word" in ngrams.commonest(corpus, PHONE, Selection(2, None, 20, False, True)).note
    assert "no run of 4 words" in ngrams.commonest(corpus, PHONE, Selection(4, None, 20, True, True)).note


def test_text_stays_text_in_downloads_and_pages():
    frame = pd.DataFrame({"Source": ["=1+1", "+a", "-b", "@c", "<img src=x>"], "Count": [-1, 2, 3, 4, 5]})
    rows = list(csv.reader(to_csv(frame).decode("utf-8-sig").splitlines()))
    assert rows[1:3] == [["'=1+1", "-1"], ["'+a", "2"]]
    assert [row[0][0] for row in rows[3:]] == ["'", "'", "<"]
    assert "<img src=x>" not in to_html(Figure("<img src=x>", frame, b"png", '"><img src=x>', "<img src=x>"))
