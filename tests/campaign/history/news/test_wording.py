import pytest

from campaign.history.news.wording import HEADLINES, SENTENCES, Kind, worded
from tests.wargame.cartography.sketches import sketch
from wargame.rulebook.sides import Side

SCENARIO = sketch()


@pytest.mark.parametrize(
    "kind", [Kind.OBJECTIVE_TAKEN, Kind.BATTLE_JOINED, Kind.MARCHED, Kind.QUIET]
)
def test_the_same_news_for_ten_turns_has_ten_headlines(kind):
    told = {worded(HEADLINES[kind], SCENARIO, turn, Side.RED, ["Ulm"]) for turn in range(1, 11)}
    assert len(told) == 10


def test_every_kind_has_headlines_and_every_wording_names_its_subject():
    assert set(HEADLINES) == set(Kind)
    unnamed = {Kind.VICTORY, Kind.ENDED, Kind.ARRIVED, Kind.MARCHED, Kind.QUIET}
    for kind in Kind:
        for way in HEADLINES[kind] + SENTENCES.get(kind, []):
            text = worded([way], SCENARIO, 1, Side.RED, ["{Ulm}"], odds="3 to 1")
            assert "{Ulm}" in text or kind in unnamed or way not in HEADLINES[kind]


@pytest.mark.parametrize(("names", "text"), [("A", "A falls"), ("ABC", "A, B and C fall")])
def test_the_verb_agrees_with_the_names(names, text):
    assert worded(["{names} fall{s}"], SCENARIO, 1, names=list(names)) == text
