import pytest

from scenarios.checks import balance
from scenarios.checks.evening_out import even_threshold
from scenarios.models import Trial
from tests.scenarios.authors import Author
from wargame.catalogs.catalog import ESTIMATES
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import turns
from wargame.formats.library import shipped_file, shipped_ids
from wargame.formats.scenario.checking import check
from wargame.rulebook.sides import Side

EVERYTHING = {"sources": "on", "objectives": "on", "forces": "on"}
WAR = {"era": "1944", "red": "soviet", "blue": "germany"}


def pick(author, **fields):
    formation = author.document["formations"][0]["id"]
    return {
        "formation": formation,
        "era": "today",
        "army": "us",
        "template": "Stryker Battalion",
    } | fields


def test_a_picked_unit_waits_chosen_in_the_tray_and_its_equipment_is_priced(author):
    fields = pick(author, version=author.draft.version, token="once")
    before = len(author.document["units"])
    for _ in range(2):
        answer = author.client.post(author.url("operation", "pick-unit"), fields, follow=True)
        assert answer.redirect_chain[-1][0].endswith("?tool=unit&unit=1st-us-stryker-battalion")
    (unit,) = author.document["units"][before:]
    assert (unit["hex"], unit["equipment"]["Stryker"]) == (None, 65)
    assert author.document["rules"]["equipment"]["Javelin team"] == {"price": 14, "vehicle": False}
    assert [problem for problem in check(author.document) if not problem.warning] == []


def test_picking_numbers_the_units_and_keeps_the_authors_own_price(author):
    author.do("add-equipment", name="Stryker", price=77)
    for _ in range(2):
        document = author.do("pick-unit", **pick(author))
    assert document["units"][-1]["name"] == "2nd US Stryker Battalion"
    assert document["rules"]["equipment"]["Stryker"] == {"price": 77}
    assert document["credits"].count(ESTIMATES) == 1


def test_a_unit_of_another_army_is_refused(author):
    assert "Unit" in author.refusal("pick-unit", **pick(author, army="russia"))


def test_a_formations_page_offers_the_army_that_it_has_already(author):
    fields = pick(author, army="germany", template="Panzer Brigade")
    author.do("pick-unit", **fields)
    page = author.get("formation", fields["formation"], era="1944", army="nonsense")
    assert "Panther Battalion" in page.text
    assert ESTIMATES in page.text


def test_proposing_says_what_it_replaces_and_can_be_undone(author):
    before = author.document
    assert f"Replaces {len(before['units'])} units" in author.get("forces").text
    assert check(author.do("propose", **WAR, **EVERYTHING)) == []
    author.send("undo")
    assert author.document == before


def test_a_blank_map_is_playable_after_one_proposal(beginner):
    assert check(beginner.do("propose", **WAR, **EVERYTHING)) == []


def test_new_forces_leave_a_theaters_nations_in_place_and_say_what_they_still_name(db):
    original = shipped_file("europe-1941")
    document = Author(original).do("propose", **WAR, **EVERYTHING)
    assert document["rules"]["options"]["nations"] == original["rules"]["options"]["nations"]
    assert "Germany names the formation 'germany', and there is none" in str(check(document))


@pytest.mark.parametrize(
    "id", [id for id in shipped_ids() if id not in ("europe-1941", "world-1941")]
)
def test_a_shipped_scenario_takes_new_forces_and_keeps_its_optional_rules(db, id):
    original = shipped_file(id)
    document = Author(original).do("propose", **WAR, **EVERYTHING)
    assert check(document) == []
    assert (
        document["rules"].get("options", {}).keys()
        == original.get("rules", {}).get("options", {}).keys()
    )


def test_proposing_nothing_is_refused(author):
    assert "at least one" in author.refusal("propose", **WAR)


def after_games(held, points, preset="original"):
    """Fulda Gap, where Red needs 5 of 9 objectives after 10 turns."""
    author = Author(shipped_file("fulda-gap"))
    balance.begin(author.draft, len(held), preset)
    records = [{"winner": "red", "leaders": ["red", "red"], "points": each} for each in points]
    Trial.objects.update(red_held=held, records=records)
    return author, even_threshold(balance.verdict_on(author.draft))


def test_one_button_sets_the_threshold_that_halves_the_games(db):
    author, even = after_games([6, 6, 7, 8], [30, 32, 40, 44])
    assert even == (7, 34, 2)
    form = author.get("review").context["evening"]
    victory = author.do("threshold", **{field.name: field.value() for field in form})["victory"]
    assert (victory["red_needs"], victory["allowance"]) == (7, 34)


def test_games_that_were_scored_by_turn_are_halved_by_their_points(db):
    _, even = after_games([5, 5, 5, 5], [20, 22, 24, 30], "recommended")
    assert even == (5, 27, 2)


def test_a_test_that_counted_no_points_keeps_the_allowance(db):
    assert after_games([2, 3, 3, 4], [])[1][1] == 25


def test_an_attacker_that_takes_nothing_must_still_take_something(db):
    assert after_games([0, 0], [0, 0])[1].red_needs == 1


def test_the_points_that_a_test_counts_are_those_of_scoring_by_turn(author):
    balance.begin(author.draft, 1, "recommended")
    while (result := balance.verdict_on(author.draft)).running:
        balance.play_on(author.draft)
    *_, last = turns(result.scenario, dict.fromkeys(Side, joint_orders), "balance/1")
    victory = result.scenario.victory
    assert result.games[0].points == victory.projected(victory.progress(last.position))


def test_a_threshold_that_is_already_the_most_even_is_left_alone(db):
    author, even = after_games([4, 4, 5, 6], [20, 22, 24, 30])
    assert even is None
    assert "Even out" not in author.get("review").text
