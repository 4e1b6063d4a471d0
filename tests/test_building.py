import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from corpora import build_from, random_lines, words
from serving import ROOT

from model import NextwordError, Predictor
from model.tables import STARTER, Tables, choose_folder
from prep.output import workspace

OUT = Path("nextword-model")


@pytest.fixture
def earlier(prep):
    Path("old.txt").write_text("the earlier model")
    Path("new.txt").write_text("a later one")
    prep("build", "old.txt")
    return Tables.read(OUT)


def leftovers():
    return [path.name for path in Path().iterdir() if path.name.startswith(".")]


def test_how_the_work_is_divided_does_not_change_the_result(tmp_path, monkeypatch):
    texts = {"one": random_lines(1, 2000, 900), "two": random_lines(2, 500, 900)}
    options = {"prune": [0, 1], "holdout": 0.1, "sample": 0.8}
    roomy = Tables.read(build_from(tmp_path, texts, **options))
    monkeypatch.setattr("prep.spill.ROWS_PER_BUCKET", 300)
    monkeypatch.setattr("prep.survey.LARGEST_BATCH", 700)
    monkeypatch.setattr("prep.encode.MOST_CHUNKS", 100)
    assert Tables.read(build_from(tmp_path, texts, memory=0.5, **options)) == roomy


def test_a_large_corpus_is_pruned_and_partitioned_by_default(tmp_path, monkeypatch):
    monkeypatch.setattr("prep.options.SMALL_CORPUS", 1000)
    monkeypatch.setattr("prep.partition.SMALL_CORPUS", 1000)
    monkeypatch.setattr("prep.partition.MOST_TOKENS_ASIDE", 100)
    predictor = Predictor.load(build_from(tmp_path, [*random_lines(1, 5000), "only once"]))
    manifest = predictor.model.tables.manifest
    assert manifest["options"]["prune"] == [0, 1, 1, 1, 1]
    assert 0 < manifest["corpus"]["lines"]["test"] < 25
    assert manifest["scores"]["top3"] > 0
    assert "once" not in predictor.model.vocabulary.ids


def test_duplicates_fall_together_and_are_not_trained_on(tmp_path):
    folder = build_from(tmp_path, [f"word{number}" for number in range(200)] * 3, holdout=0.4)
    model = Predictor.load(folder).model
    lines = model.tables.manifest["corpus"]["lines"]
    assert all(count % 3 == 0 and count > 60 for count in lines.values())
    assert len(model.vocabulary.tokens) - model.vocabulary.first_word == lines["training"] / 3


@pytest.mark.parametrize(("sample", "lines"), [("5%", 10), ("50", 100), ("5000", 200), ("100%", 200)])
def test_samples_are_exact_and_seeded(prep, sample, lines):
    for name in "ab":
        Path(f"{name}.txt").write_text("".join(f"{name}{number}\n\n" for number in range(100)))

    def vocabulary(seed):
        assert f"{lines} trained on, 200 blank" in prep("build", "a.txt", "b.txt", "--sample", sample, "--seed", seed)
        return Predictor.load().model.vocabulary.tokens

    assert vocabulary(1) == vocabulary(1)
    assert (vocabulary(1) == vocabulary(2)) == (lines == 200)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "good-turing"])
def test_max_size_is_nearly_filled(tmp_path, smoothing):
    folder = build_from(tmp_path, random_lines(1, 20_000, 2000), max_size=0.15, smoothing=smoothing)
    assert 0.85 * 150_000 < sum(file.stat().st_size for file in folder.iterdir()) <= 150_000
    assert len(words(Predictor.load(folder), "a ")) == 3


def test_max_size_says_when_everything_or_nothing_fits(prep, refusal, earlier):
    assert "Everything fits in 5 MB" in prep("build", "new.txt", "--max-size", 5)
    assert "at least 0.0" in refusal("build", "new.txt", "--max-size", 0.001)


@pytest.mark.parametrize(
    "option",
    [
        *["--order 7", "--prune 2 1", "--prune 0 0 0 0 0 0", "--holdout 1", "--memory 0", "--memory nan"],
        *["--seed -1", "--max-size 0", "--encoding klingon", "--encoding hex"],
    ],
)
def test_options_are_checked_before_the_text_is_looked_for(refusal, option):
    assert option.split()[0] in refusal("build", "missing.txt", *option.split())


@pytest.mark.parametrize(
    ("limit", "value", "remedy"),
    [
        ("prep.survey.MOST_TOKENS", 2, "--sample"),
        ("prep.encode.MOST_FORMS", 4, "--sample"),
        ("prep.count.BYTES_PER_NGRAM", 10**9, "--memory"),
        ("prep.count.BYTES_PER_ROW", 10**9, "--memory"),
    ],
)
def test_limits_are_refused_with_a_remedy(refusal, earlier, monkeypatch, limit, value, remedy):
    monkeypatch.setattr(limit, value)
    assert remedy in refusal("build", "new.txt")
    assert Tables.read(OUT) == earlier


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json", "vocabulary.parquet"])
def test_a_folder_that_is_not_a_model_is_left_alone(refusal, earlier, name):
    Path("mine").mkdir()
    Path("mine", name).write_text("{}")
    assert "other than a model" in refusal("build", "new.txt", "--out", "mine")
    assert Path("mine", name).read_text() == "{}"


def test_a_file_added_to_a_model_is_not_deleted(refusal, earlier):
    (OUT / "notes.txt").write_text("mine")
    assert "other than a model" in refusal("build", "new.txt")


def test_a_full_disk_leaves_the_earlier_model(refusal, earlier, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal("build", "new.txt")
    assert (Tables.read(OUT), leftovers()) == (earlier, [])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_build_leaves_the_earlier_model(prep, earlier, stop):
    Path("long.txt").write_text("\n".join(random_lines(1, 5000) * 100))
    command, environment = [sys.executable, "-m", "prep", "build", "long.txt"], {**os.environ, "PYTHONPATH": ROOT}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as build:
        build.stderr.readline()
        build.send_signal(stop)
        assert "Traceback" not in build.stderr.read()
    assert Tables.read(OUT) == earlier
    assert bool(leftovers()) == (stop == signal.SIGKILL)
    prep("build", "new.txt")
    assert not leftovers()


def test_a_model_caught_between_the_renames_comes_back(refusal, earlier):
    Path(".nextword-model.scratch").mkdir()
    OUT.rename(".nextword-model.scratch/earlier")
    refusal("build", "missing.txt")
    assert Tables.read(OUT) == earlier


def test_two_builds_cannot_share_an_output(refusal, earlier):
    with workspace(OUT):
        assert "Another command" in refusal("build", "new.txt")


def rewrite_manifest(**changes):
    (OUT / "manifest.json").write_text(json.dumps({**Tables.read(OUT).manifest, **changes}))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: (OUT / "manifest.json").unlink(), "no model"),
        (lambda: (OUT / "manifest.json").write_text("{"), "damaged"),
        (lambda: (OUT / "ngrams-2.parquet").unlink(), "ngrams-2.parquet is missing"),
        (lambda: os.truncate(OUT / "phrases.parquet", 99), "phrases.parquet is cut short or altered"),
        (lambda: rewrite_manifest(format_version=2), "upgrade nextword"),
        (lambda: rewrite_manifest(options={}), "damaged"),
        (lambda: rewrite_manifest(files=[]), "damaged"),
    ],
)
def test_a_bad_model_gets_one_sentence(refusal, earlier, damage, cause):
    damage()
    assert cause in refusal("suggest", "a")
    with pytest.raises(NextwordError, match=cause):
        Predictor.load()


def test_the_app_refuses_a_bad_model_in_one_sentence():
    command, environment = [sys.executable, "-m", "shiny", "run", "app.py"], {**os.environ, "NEXTWORD_MODEL": "absent"}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode
    assert result.stderr == "There is no model in absent (no such folder); make one with the build command.\n"


def test_reading_a_model_leaves_no_arrow_thread_to_abort_the_exit(earlier):
    script = (
        "import psutil, model; count = psutil.Process().num_threads; before = count();"
        "model.Predictor.load().model.tables.table('sources'); assert count() == before"
    )
    subprocess.run([sys.executable, "-c", script], env={**os.environ, "PYTHONPATH": ROOT}, check=True)


def test_which_model(monkeypatch):
    assert choose_folder() == STARTER
    OUT.mkdir()
    assert choose_folder() == OUT
    monkeypatch.setenv("NEXTWORD_MODEL", "named")
    assert (choose_folder(), choose_folder("given")) == (Path("named"), Path("given"))


def test_pretokenized_text_is_kept_as_it_is(tmp_path, as_arpa):
    folder = build_from(tmp_path, "The U.S. do n't , the\n<s> 12", pretokenized=True)
    assert {("The", "U.S.", "do", "n't", ","), ("the",), ("12",)} <= as_arpa(folder).keys()
    assert words(Predictor.load(folder), "The U.S. do ")[0] == "n't"
