import pytest

from model import NextwordError, personal
from model.visit import Visit


@pytest.fixture
def visit(predictor):
    return Visit(predictor.model)


def offered(visit, text):
    return visit.suggest({"text": text, "clean": True, "afterPick": False, "explain": False})["now"]["words"]


def learn(visit, text):
    return visit.change_words({"learn": [["", text]]})


def test_a_word_is_learned_at_its_second_use_for_her_alone(visit, predictor):
    learn(visit, "ask Siobhan")
    assert "Siobhan" not in offered(visit, "sio")
    assert learn(visit, "Siobhan")["words"] == {"Siobhan": 2}
    assert offered(visit, "sio")[0] == "Siobhan"
    assert "Siobhan" not in offered(Visit(predictor.model), "sio")


def test_a_likely_slip_needs_a_third_use(visit):
    learn(visit, "teh teh")
    assert "teh" not in offered(visit, "te")


def test_her_phrases_are_offered(visit):
    learn(visit, "kind regards\n" * 3)
    assert offered(visit, "with kind ")[0] == "regards"


def test_forgetting_and_hiding_act_in_any_case(visit):
    learn(visit, "ask Siobhan, ask Siobhan")
    changes = visit.change_words({"action": "forget", "word": "SIOBHAN"})
    assert changes["words"] == {"Siobhan": None}
    assert changes["phrases"]["ask siobhan"] is None
    assert "Siobhan" not in offered(visit, "I met Siobhan and Sio")
    visit.change_words({"action": "hide", "word": "london"})
    assert "London" not in offered(visit, "London is in Lond")
    visit.change_words({"action": "unhide", "word": "London"})
    assert "London" in offered(visit, "in Lond")


def test_the_least_used_words_make_room(monkeypatch):
    monkeypatch.setattr(personal, "MOST_WORDS", 3)
    words = personal.Personal()
    words.learn([("", "often often old newer newest")])
    assert set(words.counts) == {"often", "newer", "newest"}


EMPTY = {"version": 1, "words": {}, "phrases": {}, "hidden": []}


@pytest.mark.parametrize(
    "request_",
    [
        *[None, 7, {}, {"learn": ["ab"]}, {"learn": [["", "a " * 20_000]]}, {"action": "stored", "word": "a"}],
        *[{"action": "add", "word": word} for word in ("two words", "<b>", "", 3, "x" * 49)],
        *[{"import": {**EMPTY, **bad}} for bad in ({"version": 2}, {"words": {"a": "1"}}, {"words": {"": 1}})],
        *[{"load": {**EMPTY, "words": {f"w{n}": 1 for n in range(5001)}}}, {"load": {**EMPTY, "hidden": [1]}}],
    ],
)
def test_a_bad_request_changes_nothing(visit, request_):
    visit.change_words({"action": "add", "word": "Siobhan"})
    with pytest.raises(NextwordError):
        visit.change_words(request_)
    assert offered(visit, "sio")[0] == "Siobhan"


def test_whatever_is_learned_can_be_loaded_again():
    words = personal.Personal()
    words.learn([("", f"{'İ' * 48} a\u200db ǅx don’t U.S. {'é' * 48} {'İ' * 48} {'İ' * 48}")])
    words.hide("İ" * 48)
    copy = personal.Personal()
    copy.merge(words.stored())
    assert copy.stored() == words.stored()
