import json

import pytest
from corpora import TYPING, build_from, random_lines, words

from model import Predictor
from model.explain import explain
from model.lookahead import answer, reply
from model.tables import STARTER


@pytest.mark.parametrize(
    ("text", "best"),
    [
        *[("I don'", "don't"), ("I don’", "don't"), ("I dont", "don't")],
        *[("It ended. The", "The"), ("TH", "THANKS"), ("and i", "I"), ("in lond", "London"), ("my ipho", "iPhone")],
        *[("It ended. Ipho", "iPhone"), ("I liek", "like"), ("hte", "the"), ("definat", "definitely")],
        *[("cafe", "café"), ("cafe\u0301", "café"), ("the U.", "U.S."), ("the null ", "hypothesis")],
        *[("Americ", "America"), ("the ga", "gay"), ("cla", "class"), ("Scun", "Scunthorpe"), ("my na", "nan")],
        *[('said "tomo', "tomorrow"), ("😀 tomo", "tomorrow"), ("one\r\ntomo", "tomorrow")],
    ],
)
def test_best_word(predictor, text, best):
    assert words(predictor, text)[0] == best


def test_the_pronoun_is_a_capital(predictor):
    assert "I" in words(predictor, "and ")
    assert "i" not in words(predictor, "and ", 1000)


def test_twins_share_a_slot(predictor):
    assert words(predictor, "APP").count("APPLE") == 1
    assert words(predictor, "an app")[0] == "apple"


def test_a_capital_inside_a_sentence_favours_names(predictor):
    assert words(predictor, "zz s")[0] != "Smith"
    assert words(predictor, "zz S")[0] in ("Smith", "Scunthorpe")


def test_a_source_without_capitals_teaches_no_case(tmp_path):
    folder = build_from(tmp_path, {"edited": "We saw Paris.", "lower": "we saw paris\n" * 9})
    assert words(Predictor.load(folder), "saw par")[0] == "Paris"


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        *[("fruit, e.g. ", False), ("about 3.5 ", False), ("Mr. ", False), ("John F. ", False), ("well... ", False)],
        *[("It ended. ", True), ("no end\n", True), ("", True), ('"It ended!" ', True), ("use <s> ", False)],
    ],
)
def test_sentence_starts(predictor, text, starts):
    offered = words(predictor, text, 1000)
    assert ("The" in offered, "the" in offered) == (starts, not starts)


@pytest.mark.parametrize(
    "text", ["", "zxqv blorp ", "!!! ", "😀 ", "word " * 10_000, "x" * 50_000, "room 2", "\ud83d "]
)
def test_never_empty(predictor, text):
    assert len(set(words(predictor, text))) == 3


def test_only_words_are_offered(predictor):
    assert all(word[0].isalpha() for word in words(predictor, "We use <s> and ", 1000))


def test_words_that_look_like_missing_values_survive(predictor, typing_model, as_arpa):
    assert {"null", "nan", "NA", "None", "true"} <= set(words(predictor, "it is ", 1000))
    assert {("null",), ("nan",), ("na",), ("none",), ("true",)} <= as_arpa(typing_model).keys()


def test_offensive_words_need_the_filter_off(predictor, typing_model):
    for text in ("what the ", "what the fu", "motherfucker motherfucker mother", "FUCK FU"):
        assert not [word for word in words(predictor, text, 1000) if "fuck" in word.lower() or word == "shit"]
    assert len(words(predictor, "what the ")) == 3
    assert words(Predictor.load(typing_model, clean=False), "what the ")[0] == "fuck"


def test_no_pair_arises_from_leaving_out_a_word_or_a_line_break(tmp_path, as_arpa):
    arpa = as_arpa(build_from(tmp_path, "a fucking day\nwith 12 eggs"))
    assert ("a", "fucking") in arpa
    assert not {("a", "day"), ("day", "with"), ("with", "eggs")} & arpa.keys()


def test_a_build_can_add_offensive_words(tmp_path, prep):
    (tmp_path / "de.txt").write_text("Das ist Mist und Mistkerl, Milch.", "utf-8")
    (tmp_path / "list").write_text("# German\r\nMIST*\r\n", "utf-8-sig")
    prep("build", "de.txt", "--offensive", "list")
    assert words(Predictor.load(), "Mistvieh Mistvieh Mi") == ["Milch"]


def test_the_document_raises_its_words_and_pairs(predictor):
    assert "Siobhan" not in words(predictor, "I met Sio")
    assert words(predictor, "I met Siobhan. Then sio")[0] == "Siobhan"
    assert words(predictor, "The quokka ate plums. A quokka ate plums. My quokka ate ")[0] == "plums"


def test_a_slip_in_the_document_is_not_offered(predictor):
    assert "teh" not in words(predictor, "I saw teh dog and te", 10)


def test_raised_probabilities_still_sum_to_at_most_one(predictor):
    assert 0.5 < sum(each.probability for each in predictor.suggest("tea and tea and plums and ", 1000)) <= 1


def test_no_result_depends_on_earlier_calls(tmp_path):
    predictor = Predictor.load(build_from(tmp_path, random_lines(3)))
    text = ", ".join(random_lines(3, 700))
    for caret in [*range(13_900, 14_100), *range(300, 0, -7)]:
        assert predictor.suggest(text[:caret]) == Predictor(predictor.model).suggest(text[:caret])


def test_only_the_end_of_a_long_document_is_read(predictor):
    context, _ = predictor.reader.read("Siobhan " + "tea " * 1_000_000)
    assert len(context.text) < 14_001
    assert "siobhan" not in context.tokens


def test_answers_in_advance_are_the_later_answers(predictor):
    line, expected = TYPING.splitlines()[5], 0
    for caret in range(len(line)):
        ahead = reply(predictor, line[:caret], after_pick=line[:caret].endswith(" "))["ahead"]
        for removed, added, early in ahead:
            assert early == answer(Predictor(predictor.model), line[:caret].removesuffix(removed) + added)
        expected += ["", line[caret]] in [each[:2] for each in ahead]
    assert expected > 0.9 * len(line)


def test_a_pasted_phrase_gets_its_next_word(predictor):
    found = reply(predictor, "Thanks for the")
    assert found["now"]["words"][0] == "the"
    assert found["then"] == words(predictor, "Thanks for the ")
    assert [len(reply(predictor, text)["then"]) for text in ("Thanks for zxqv", "Thanks for the fol")] == [3, 0]


def test_the_explanation_names_the_context_and_the_back_off(predictor):
    found = explain(predictor, "We will see you ")
    assert [row["word"] for row in found["rows"]] == words(predictor, "We will see you ", 10)
    rows = {row["word"]: (row["context"], row["backed_off"]) for row in found["rows"]}
    assert (rows["tomorrow"], rows["again"]) == (("We will see you", 0), ("you", 3))
    assert explain(predictor, "We reject ")["continuation"] == "the null hypothesis"


def test_the_command_gives_the_same_words(predictor, typing_model, prep):
    assert prep("suggest", "I want to ", "--model", typing_model).split()[::2] == words(predictor, "I want to ")
    listed = json.loads(prep("suggest", "to", "-k", 2, "--json", "--model", typing_model))
    assert [tuple(each.values()) for each in listed] == predictor.suggest("to", 2)


def test_the_starter_is_small_credited_and_holds_no_singletons():
    predictor = Predictor.load()
    tables = predictor.model.tables
    assert sum(file.stat().st_size for file in STARTER.iterdir()) <= 12e6
    assert len(tables.manifest["credits"]) == 6
    assert tables.manifest["comparison"]
    assert all(tables.column(f"ngrams-{order}", "count").min() > 1 for order in range(2, 6))
    assert words(predictor, "Thank you so ")[0] == "much"
    assert not {"byu", "provo", "utah"} & predictor.model.common_forms.keys()
    for text in ("I go to ", "I live in ", "I am from ", "here at "):
        assert not {"byu", "provo", "utah"} & {word.lower() for word in words(predictor, text, 50)}
