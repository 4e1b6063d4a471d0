import numpy as np
import pytest
from corpora import build_from, random_lines, slow_kneser_ney, slow_probability
from hypothesis import given, settings
from hypothesis import strategies as st

from model import Predictor
from model.tables import Tables
from prep import bucket, smooth, spill
from prep.options import SMOOTHERS

WORKED = ["a b", "a b", "a c", "d b"]  # 12 tokens with the line ends; 6 can be predicted, with </s> and <unk>.


def assert_sums_to_one(arpa, order):
    vocabulary = [gram[0] for gram in arpa if len(gram) == 1 and gram != ("<s>",)]
    contexts = [gram for gram in arpa if len(gram) < order and gram[-1] != "</s>"]
    for context in [(), *contexts[:: len(contexts) // 60 + 1]]:
        assert sum(slow_probability(arpa, context, word) for word in vocabulary) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("order", "prune"),
    [(2, [0, 0]), (3, [0, 1, 1]), (4, [2, 2, 3, 3]), (5, [0] * 5), (5, [0, 0, 1, 1, 2]), (6, [0, 1, 1, 1, 1, 1])],
)
def test_kneser_ney_matches_the_slow_way(tmp_path, as_arpa, monkeypatch, order, prune):
    monkeypatch.setattr(spill, "ROWS_PER_BUCKET", 200)
    lines = random_lines(order, 1500, 600)
    fast = as_arpa(build_from(tmp_path, lines, order=order, prune=prune, exact=True))
    slow = slow_kneser_ney(lines, order, prune)
    assert fast.keys() == slow.keys()
    np.testing.assert_allclose([fast[gram] for gram in slow], list(slow.values()), rtol=1e-4)


@pytest.mark.parametrize("prune", [[0], [0, 1]])
@pytest.mark.parametrize("smoothing", smooth.DISTRIBUTIONS)
def test_distributions_sum_to_one(tmp_path, as_arpa, smoothing, prune):
    folder = build_from(tmp_path, random_lines(1, 800), order=4, smoothing=smoothing, prune=prune, holdout=0.1)
    assert_sums_to_one(as_arpa(folder), 4)


@settings(max_examples=25)
@given(
    st.lists(st.lists(st.sampled_from("abcd,"), max_size=6).map(" ".join), max_size=12),
    st.integers(2, 6),
    st.sampled_from(smooth.DISTRIBUTIONS),
)
def test_any_small_corpus_sums_to_one(tmp_path, as_arpa, lines, order, smoothing):
    assert_sums_to_one(as_arpa(build_from(tmp_path, [*lines, "a"], order=order, smoothing=smoothing)), order)


@pytest.mark.parametrize("text", ["a b c", "one line again\n" * 1000])
def test_tiny_corpora_name_the_fallback_discounts(tmp_path, prep, as_arpa, text):
    (tmp_path / "tiny.txt").write_text(text)
    assert "fallback 0.5, 1, 1.5" in prep("build", "tiny.txt")
    assert_sums_to_one(as_arpa(tmp_path / "nextword-model"), 5)
    assert len(Predictor.load().suggest("a ")) == 3


def test_kneser_ney_worked(tmp_path, as_arpa):
    arpa = as_arpa(build_from(tmp_path, WORKED, order=2))
    # Words before: a 1, b 2, c 1, d 1, </s> 2. No count is 3, so the discounts are 0.5 and 1, and take 3.5 of 7.
    unigram = (2 - 1) / 7 + 3.5 / 7 / 6
    assert arpa["b",][0] == pytest.approx(unigram)
    # Pairs: t1..t4 = 4, 1, 2, 0 give D2 = 2 - 3 (2/3) 2 < 0, so the fallback serves here too.
    assert arpa["a", "b"][0] == pytest.approx((2 - 1) / 3 + (1 + 0.5) / 3 * unigram)


def test_kneser_ney_discounts_worked():
    # Y = 100 / (100 + 2 * 50) = 0.5
    expected = [1 - 2 * 0.5 * 50 / 100, 2 - 3 * 0.5 * 20 / 50, 3 - 4 * 0.5 * 10 / 20]
    assert smooth.kneser_ney_discounts(np.array([0, 100, 50, 20, 10])) == pytest.approx(expected)


def test_good_turing_discounts_stop_before_a_gap():
    # n4 = 0, so K = 2. A = 3 * 10 / 100; 1* = 2 * 30 / 100; 2* = 3 * 10 / 30.
    expected = [(0.6 / 1 - 0.3) / 0.7, (1.0 / 2 - 0.3) / 0.7]
    assert smooth.katz_discounts(np.array([0, 100, 30, 10, 0, 4, 2, 9])) == pytest.approx(expected)


def test_good_turing_worked(tmp_path, as_arpa):
    arpa = as_arpa(build_from(tmp_path, WORKED, order=2, smoothing="good-turing"))
    # No discount is valid, so each context counts once more, and that share is left for unseen words.
    assert arpa["a", "b"][0] == pytest.approx(2 / (3 + 1))
    unigram_b, unigram_c = (3 + 1 / 6) / 13, (1 + 1 / 6) / 13
    assert arpa["a",][1] == pytest.approx((1 / 4) / (1 - unigram_b - unigram_c), rel=1e-5)


def test_interpolated_worked(tmp_path, as_arpa):
    arpa = as_arpa(build_from(tmp_path, WORKED, order=2, smoothing="interpolated"))
    assert arpa["a", "b"][0] == pytest.approx(0.5 * 2 / 3 + 0.5 * (0.5 * 3 / 12 + 0.5 / 6))


def test_interpolation_weights_follow_the_text(tmp_path):
    def pair_weight(name, lines):
        folder = build_from(tmp_path / name, lines, order=2, smoothing="interpolated", holdout=0.3)
        return Tables.read(folder).manifest["smoothing"]["weights"][1]

    rng, vocabulary = np.random.default_rng(0), [f"w{number}" for number in range(80)]
    chains = [" ".join(np.roll(vocabulary, rng.integers(80))[: rng.integers(9, 30)]) for _ in range(300)]
    assert pair_weight("chains", chains) > 0.9
    assert pair_weight("noise", [" ".join(rng.choice(vocabulary, 20)) for _ in range(300)]) < 0.1


def test_backoff_worked(tmp_path, as_arpa):
    arpa = as_arpa(build_from(tmp_path, WORKED, order=2, smoothing="backoff"))
    assert slow_probability(arpa, ["a"], "b") == pytest.approx(2 / 3)
    assert slow_probability(arpa, ["a"], "d") == pytest.approx(0.4 * 1 / 12)


def test_mle_worked(tmp_path, as_arpa):
    arpa = as_arpa(build_from(tmp_path, WORKED, order=2, smoothing="mle"))
    # P(a | b) P(b) / P(a) = (2/3) (3/12) / (3/12)
    assert slow_probability(arpa, ["a"], "b") == pytest.approx(2 / 3)
    assert slow_probability(arpa, ["a"], "d") == pytest.approx(0)


@pytest.mark.parametrize("smoothing", SMOOTHERS)
def test_top_k_is_exact_even_when_rounded(tmp_path, as_arpa, monkeypatch, smoothing):
    monkeypatch.setattr("prep.pack.LEAST_ROUNDED", 0)
    monkeypatch.setattr("model.predictor.LEAST_LETTERS_FOR_SLIPS", 99)
    folder = build_from(tmp_path, random_lines(2, 3000, 700), order=4, smoothing=smoothing, prune=[0, 0, 1])
    arpa, predictor = as_arpa(folder), Predictor.load(folder, adapt=False)
    vocabulary = [gram[0] for gram in arpa if len(gram) == 1 and gram[0].isalpha()]
    for number, line in enumerate(random_lines(2, 3040, 700)[-40:]):
        *context, word = line.split()
        prefix, k = word[: number % 3], (1, 3, 10, 60)[number % 4]
        slow = {w: slow_probability(arpa, ["<s>", *context][-3:], w) for w in vocabulary if w.startswith(prefix)}
        found = predictor.suggest(" ".join([*context, prefix]), k)
        assert [each.probability for each in found] == pytest.approx(sorted(slow.values())[::-1][:k], rel=1e-4)
        assert [each.probability for each in found] == pytest.approx([slow[w.lower()] for w, _ in found], rel=1e-4)


@pytest.mark.parametrize("largest", [50, 2**60])
def test_packed_sort_is_a_stable_sort(largest):
    keys = np.random.default_rng(0).integers(0, 50, 1000) * (largest // 50)
    ordered, origins = bucket.sort_stably(keys.copy())
    assert origins.tolist() == np.argsort(keys, kind="stable").tolist()
    assert ordered.tolist() == sorted(keys)
