import bz2
import csv
import gzip
import json
import lzma
import unicodedata
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from corpora import words

from model import Predictor
from model.tables import Tables
from prep.options import Reading
from prep.read import read_lines
from prep.sources import Source, find_sources

LINES = ["She said “hello” at the café, and I don’t mind.", "NA", 'A "second" line; with naïve words', "null"]
TEXT = "\n".join(LINES) + "\n"


@pytest.fixture
def tables_of(prep):
    def built(*arguments):
        prep("build", *arguments)
        files = Tables.read(Path("nextword-model")).files
        return {name: data for name, data in files.items() if name.startswith(("ngrams", "vocabulary"))}

    return built


@pytest.fixture
def clean(tables_of):
    Path("clean.txt").write_text(TEXT, "utf-8")
    return tables_of("clean.txt")


SAVED = {
    "bom.txt": TEXT.encode("utf-8-sig"),
    "crlf.txt": TEXT.replace("\n", "\r\n").encode(),
    "cr.txt": TEXT.replace("\n", "\r").encode(),
    "unended.txt": TEXT.rstrip().encode(),
    "blanks.txt": TEXT.replace("\n", "\n\n \t\n").encode(),
    "decomposed.txt": unicodedata.normalize("NFD", TEXT).encode(),
    "spaces.txt": TEXT.replace(" ", "\xa0").encode(),
    "controls.txt": TEXT.replace(" at ", "\0at \x1a").encode() + b"\x1a",
    "c1.txt": TEXT.translate(str.maketrans("“”’", "\x93\x94\x92")).encode(),
    "coloured.txt": TEXT.replace("café", "\x1b[1;31mcafé\x1b[0m").encode(),
    "a.txt.gz": gzip.compress(TEXT.encode()),
    "a.txt.bz2": bz2.compress(TEXT.encode()),
    "a.txt.xz": lzma.compress(TEXT.encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_text_as_it_is_saved_gives_the_same_model(tables_of, clean, name):
    Path(name).write_bytes(SAVED[name])
    assert tables_of(name) == clean


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named_or_refused(tables_of, clean, refusal, encoding):
    Path("other.txt").write_text(TEXT, encoding)
    assert tables_of("other.txt", "--encoding", encoding) == clean
    assert all(part in refusal("build", "other.txt") for part in ("other.txt", "line 1", "--encoding"))


def test_bad_bytes_are_found_by_line(refusal):
    Path("late.txt").write_bytes(b"fine\r\n" * 1_200_000 + b"caf\xe9\n")
    assert "line 1200001" in refusal("build", "late.txt")


@pytest.mark.parametrize("name", ["a.csv", "semicolons.csv", "a.tsv", "a.csv.gz", "a.jsonl", "a.parquet"])
def test_a_column_gives_the_same_model(tables_of, clean, refusal, name):
    frame = pd.DataFrame({"id": range(4), "text": [LINES[0], "\r\n".join(LINES[1:3]), None, LINES[3]]})
    if name.endswith("parquet"):
        frame.to_parquet(name)
    elif name.endswith("jsonl"):
        frame.to_json(name, orient="records", lines=True)
    else:
        frame.to_csv(name, index=False, sep={"semicolons.csv": ";", "a.tsv": "\t"}.get(name, ","), encoding="utf-8-sig")
    assert tables_of(name, "--column", "text") == clean
    assert "--column with one of: id, text" in refusal("build", name)
    assert "--column" in refusal("build", name, "--column", "body")


def test_quoted_cells_may_span_batches():
    cells = [f'row {number}\nsays "hi", twice' for number in range(50)]
    with Path("a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text"], *zip(cells)])
    batches = read_lines(Source(Path("a.csv"), None, 0), Reading(), batch_size=37)
    assert "".join(str(line) for batch in batches for line in batch) == "\n".join(cells) + "\n"


def test_a_csv_with_stray_quotes_blank_rows_and_a_sep_line_is_read(tables_of):
    Path("a.txt").write_text('a 5" nail\nand more\n')
    Path("a.csv").write_text('sep=,\nid,text\n1,a 5" nail\n  \n2,and more\n')
    assert tables_of("a.csv", "--column", "text") == tables_of("a.txt")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.7 words", "PDF"),
        ("a.docx", b"PK\x03\x04 words", "Word"),
        ("a.doc", b"\xd0\xcf\x11\xe0 words", "Word"),
        ("a.txt", b"", "no words"),
        ("a.txt", b"12 34\n\n", "no words"),
        ("a.zip", b"PK\x03\x04 cut", "not a whole zip"),
        ("a.gz", gzip.compress(b"words " * 99)[:-9], "cannot be read"),
        ("a.parquet", b"words", "Parquet"),
        ("a.csv", b'text\n"never closed\nmore\n', "quote"),
        ("a.csv", b"text\none,two\n", "CSV"),
        ("a.jsonl", b'{"text": "a"}\n{broken\n', "JSON Lines"),
        ("a.json", b'[{"text": "some words"}]', "JSON Lines"),
        ("a.txt", b"fine\n" + b"word " * 400_000, "line 2, is longer than 1,000,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_gets_its_cause_and_leaves_nothing(refusal, name, data, cause):
    Path(name).write_bytes(data)
    assert cause in refusal("build", name)
    assert [path.name for path in Path().iterdir()] == [name]


def test_only_line_ends_end_lines(prep):
    Path("a.txt").write_bytes("a\x1ab\nc\x00d\ne\u2028f\x85g\x0ch\n\n".encode())
    assert "Of 4 lines: 3 trained on, 1 blank." in prep("build", "a.txt")


@pytest.mark.parametrize("zipped", [True, False])
def test_locales_are_not_mixed_and_litter_is_ignored(prep, refusal, zipped):
    texts = {"en_US": "good morning", "de_DE": "schöne Größe", "fi_FI": "hyvää päivää", "ru_RU": "добрый день"}
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        archive.writestr("__MACOSX/final/en_US/._en_US.news.txt", b"\0\5\26\7\xff")
        archive.writestr("final/.DS_Store", b"\xff")
        for locale, text in texts.items():
            archive.writestr(f"final/{locale}/{locale}.news.txt", text)
        archive.extractall("folder")
    path = "corpus.zip" if zipped else "folder"
    for locale, text in texts.items():
        prep("build", path, *(["--locale", locale] if locale != "en_US" else []))
        assert words(Predictor.load(), text.split()[0] + " ") == text.split()[::-1]
    assert "de_DE, en_US, fi_FI, ru_RU" in refusal("build", path, "--locale", "fr_FR")


def test_two_files_of_one_name_stay_two_sources():
    for name in ("a/notes.txt", "b/notes.txt", "b/diary.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("words")
    sources = find_sources([Path("a"), Path("b"), Path("b/diary.txt")], None)
    assert [source.name for source in sources] == ["a/notes.txt", "diary", "b/notes.txt"]


def test_json_escapes_are_text(tables_of, clean):
    Path("a.jsonl").write_text("".join(json.dumps({"text": line}) + "\n" for line in LINES))
    assert tables_of("a.jsonl") == clean
