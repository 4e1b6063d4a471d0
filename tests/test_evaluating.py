import json
from pathlib import Path

import pytest
from corpora import build_from, random_lines, slow_probability

from model.tables import Tables
from prep.options import SMOOTHERS


def test_scores_worked(tmp_path, prep, as_arpa):
    folder = build_from(tmp_path, ["alpha bravo charlie delta"] * 5, order=2)
    Path("one.txt").write_text("alpha bravo zulu\n")
    Path("two.txt").write_text("alpha bravo\n")
    result = json.loads(prep("evaluate", "one.txt", "two.txt", "--model", folder, "--json"))
    one = result["files"]["one"]
    # Two of three words come first. Each pick gives five letters and a space for one key: 10 of 16 saved.
    assert (one["top1"], one["top3"], one["keys_saved"], one["unknown_rate"]) == (66.67, 66.67, 62.5, 25)
    arpa = as_arpa(folder)
    chances = [slow_probability(arpa, *pair) for pair in ((["<s>"], "alpha"), (["alpha"], "bravo"), ([], "</s>"))]
    assert one["perplexity"] == pytest.approx((chances[0] * chances[1] * chances[2]) ** (-1 / 3), abs=0.05)
    assert result["overall"]["top3"] == 83.33  # Files weigh equally.
    assert "overall" in prep("evaluate", "one.txt", "--model", folder)


def test_text_is_scored_as_given_so_that_figures_compare(prep, typing_model):
    Path("damaged.txt").write_text("don\x92t", "utf-8")
    assert json.loads(prep("evaluate", "damaged.txt", "--model", typing_model, "--json"))["overall"]["words"] == 2


def test_intervals_narrow_with_more_text(tmp_path, prep):
    lines = random_lines(1, 2100)
    folder = build_from(tmp_path, lines[:1000])
    Path("short.txt").write_text("\n".join(lines[1000:1100]))
    Path("long.txt").write_text("\n".join(lines[1100:]))
    files = json.loads(prep("evaluate", "short.txt", "long.txt", "--model", folder, "--json"))["files"]
    (short_from, short_to), (long_from, long_to) = (files[name]["top3_interval"] for name in ("short", "long"))
    assert long_from < files["long"]["top3"] < long_to
    assert (short_to - short_from) / (long_to - long_from) == pytest.approx(10**0.5, rel=0.25)


def test_the_document_weights_are_fitted(tmp_path):
    def recurrence(name, repeats):
        rows = ([f"w{(line * 37 + step * step) % 997}" for step in range(12 // repeats)] for line in range(3000))
        lines = (" ".join([f"n{number}", *row * repeats]) for number, row in enumerate(rows))
        manifest = Tables.read(build_from(tmp_path / name, list(lines), order=2, holdout=0.3)).manifest
        return manifest["adaptation"]["pair"]

    assert recurrence("repetitive", 3) > 5 * recurrence("varied", 1)


def test_compare_scores_smoothers_at_equal_size_and_keeps_the_results(tmp_path, prep, refusal):
    folder = build_from(tmp_path, random_lines(1, 12_000, 2000), order=3)
    rows = json.loads(prep("compare", tmp_path / "text", "--order", 3, "--holdout", 0.02, "--model", folder, "--json"))
    smoothers = {row["smoothing"]: row for row in rows if row["varied"] == "smoother"}
    sizes = [row["size_mb"] for row in smoothers.values()]
    assert tuple(smoothers) == SMOOTHERS
    assert max(sizes) < 1.05 * min(sizes)
    assert smoothers["kneser-ney"]["top3"] > smoothers["mle"]["top3"]
    assert [name for name, row in smoothers.items() if row["perplexity"] is None] == ["backoff", "mle"]
    assert [row["order"] for row in rows if row["varied"] == "order"] == [2, 3]
    assert Tables.read(folder).manifest["comparison"] == rows

    Path("other.txt").write_text("\n".join(random_lines(2, 3)))
    assert "other text" in refusal("compare", "other.txt", "--model", folder)
    assert "test part" in refusal("compare", "other.txt")
