from tests.war import SCENARIO
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.narration.sentences import CAUSES, SENTENCES, counted, listed, tell
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Event, What, Why

WAR = read_scenario(SCENARIO)
ALTDORF = hex_named("D4")


def test_every_kind_of_event_and_every_cause_has_its_words():
    assert SENTENCES.keys() == set(What) - {What.OPTIONAL}
    assert CAUSES.keys() == {*Why, *Refusal} - {Why.BY_ROAD}


def test_a_draw_and_a_win_by_wiping_out_are_told_as_such():
    draw = Event(What.BATTLE_DECIDED, "R1", hex=ALTDORF, cause=Why.WIPED_OUT)
    assert tell(WAR, draw) == "The battle in D4 (Altdorf) was a draw"
    won = draw._replace(side=Side.RED)
    assert tell(WAR, won) == "East won in D4 (Altdorf): the enemy had no unit left"


def test_equipment_is_listed_dearest_first():
    assert listed(WAR, {"Troops": -1200, "M113": 0, "T80": -3, "M1A1": -2}) == (
        "2 M1A1, 3 T80 and 1,200 Troops"
    )
    assert listed(WAR, {}) == "nothing"


def test_counts_agree_with_their_nouns():
    assert [counted(n, "asset") for n in (0, 1, 2)] == ["no assets", "1 asset", "2 assets"]
