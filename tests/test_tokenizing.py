import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st

from model import tokenizer
from prep.encode import Encoder, Forms, split_chunks
from prep.options import Reading
from prep.read import read_lines
from prep.sources import Source

RULES = tokenizer.Tokenizer()
FRAGMENTS = [*"aeIU.,'’\"-–@#:/)(!?… 1_\t\x00\xa0é\u0301😀ß", "Mr", "www", "com", "abcdefgh", "<s>", "\xad"]
texts = st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don’t, don't!", "i don't , don't !"),
        ('He said "no" - well-known', "he said “ no ” — well - known"),
        ("'tis dogs' food", "‘ tis dogs ' food"),
        ("e.g. Mr. J. Smith, U.S.", "e.g. mr. <initial> smith , u.s."),
        ("3.5 of 1,000 in 1999 at 9:30 on the 4th", "<decimal> of <large> in <year> at <time> on the <ordinal>"),
        ("see http://a.b/c?d, me@x.org or example.com.", "see <url> , <url> or <url> ."),
        ("@jo #tag :) 😀😀 wait... what?!", "<handle> <tag> <emoji> <emoji> wait … what ?"),
        ("<s> a_b </s>", "<symbol> s <symbol> a_b <symbol> / s <symbol>"),
        ("Größe hyvää Привет हिन्दी", "größe hyvää привет हिन्दी"),
        ("cafe\u0301 soft\xadhyphen a\xa0b", "café softhyphen a b"),
        ("x" * 49, "<long>"),
    ],
)
def test_worked_examples(text, tokens):
    assert RULES.tokens(text) == tokens.split()


@given(texts)
def test_shortcuts_change_nothing(text):
    plain = regex.compile("|".join([r"\n", *tokenizer._RULES.values()]), regex.VERBOSE)
    assert tokenizer._PIECE.findall(f"{text}\n") == plain.findall(f"{text}\n")


@given(texts)
@example('a "b" - c')
def test_typing_and_training_agree(predictor, tmp_path, text):
    text = "a " + text.replace("\r", " ").replace("\n", " ") + " and some more text" * 9
    (tmp_path / "line").write_text(text, "utf-8")
    forms = Forms(RULES, 10**9)
    [batch] = read_lines(Source(tmp_path / "line", None, 0), Reading())
    trained = [forms.tokens[form] for form in Encoder(forms).encode(split_chunks(batch)).stream[:-1]]
    for caret in range(len(text)):
        predictor.reader.read(text[:caret])
    assert predictor.reader.read(text + " ")[0].tokens == trained


@given(texts)
def test_any_text_gets_suggestions(predictor, text):
    assert text.endswith(predictor.reader.read(text)[1])
    assert all(0 <= each.probability <= 1 for each in predictor.suggest(text))
    assert len({each.word for each in predictor.suggest(text + " ")}) == 3
