"""The hash and the seed on the site's pages, and the accounts of auto-resolved battles."""

from hashlib import sha256

import pytest

from campaign import cache
from campaign.history import stories
from campaign.history.chronicle import chronicle_of
from campaign.models import LogEntry
from campaign.storage import dice
from tests.war import SCENARIO
from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.combat import auto_resolver
from wargame.rulebook.combat.auto_resolver import fight
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Event, What

WAR = read_scenario(SCENARIO)
RED, BLUE = Side.RED, Side.BLUE


def assault(**keys):
    units = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
    return play(turn_file(units=units, orders={"r1": go("W")}, **keys))


def account_of(turn, events=None):
    unnamed = tuple(event for event in events or turn.events if not event.formation)
    return stories.tell_battle(WAR, turn.moved.battles[0], unnamed).account


def test_the_hash_is_shown_from_the_opening_and_the_seed_once_the_turn_has_ended(war):
    seed = war.stage.seed
    digest = sha256(seed.encode()).hexdigest()

    def shown():
        pages = war.text("co", "campaign:turn", 1), war.text("co", "campaign:log")
        return {(digest in page, seed in page) for page in pages}

    assert shown() == {(True, False)}
    war.to_battle()
    assert shown() == {(True, False)}
    war.pass_deadline()
    assert shown() == {(True, True)}


def test_a_turn_that_the_log_never_announced_shows_the_hash_of_its_seed(war):
    LogEntry.objects.all().delete()
    assert dice.published_hash(war.stage) == sha256(war.stage.seed.encode()).hexdigest()


@pytest.mark.parametrize("seed", "abcdef")
def test_an_accounts_rounds_add_up_to_the_battle_and_end_with_its_winner(seed):
    turn = assault(seed=seed)
    fought = fight(turn.rules, turn.moved.position, turn.moved.battles[0], turn.dice)
    account = account_of(turn)
    assert [each.name for each in account.rounds] == list("12345678")
    assert account.losses == fought.rounds[-1]
    assert account.rounds[-1].leader is fought.result.winner


def test_between_equals_the_side_that_luck_favors_is_the_one_that_leads():
    units = {"b1": unit("brigade", "C4"), "r1": unit("brigade", "E4")}
    meeting = turn_file(units=units, orders={"b1": go("E"), "r1": go("W")})
    led = set()
    for seed in range(40):
        events = {e.what: e for e in play(meeting | {"seed": str(seed)}).events}
        if events[What.LUCK_FELL].number > 40:
            assert events[What.ROUND_ENDED].side is events[What.LUCK_FELL].side
            led.add(events[What.LUCK_FELL].side)
    assert led == set(Side)


def test_an_account_tells_of_a_no_show_and_of_a_day_without_luck():
    keys = {"no_shows": [{"hex": "D4", "side": "blue"}], "rules": {"auto_resolver": {"luck": 0}}}
    assert account_of(assault(**keys)).fortunes == [
        ("East fought at 150% of its power: the enemy did not take part", "W5"),
        ("The day's luck favored neither side", "T1"),
    ]


def test_a_long_battle_is_told_several_rounds_at_a_time():
    account = account_of(assault(rules={"auto_resolver": {"rounds": 25}}))
    names = [each.name for each in account.rounds]
    assert (len(names), names[0], names[-1]) == (9, "1–3", "25")
    by_row = sum(each.losses[RED].get("T80", 0) for each in account.rounds)
    assert by_row == account.losses[RED]["T80"]


@pytest.mark.parametrize(
    ("leaders", "gist"),
    [
        ([RED, RED], "East had the upper hand throughout"),
        ([RED, None, BLUE, BLUE], "West gained the upper hand in round 3"),
        ([RED, None], "Neither side kept the upper hand"),
        ([None, None], "Neither side gained the upper hand"),
    ],
)
def test_an_account_is_summed_up_in_a_sentence(leaders, gist):
    turn = assault()
    hex = turn.moved.battles[0].hex
    ends = [Event(What.ROUND_ENDED, "T1", s, hex=hex, number=n) for n, s in enumerate(leaders, 1)]
    assert account_of(turn, ends).gist == gist


def test_a_played_battle_has_no_account():
    assert account_of(assault(results=[{"hex": "D4", "winner": "red"}])) is None


def test_the_report_keeps_its_account_when_the_model_changes(war, monkeypatch):
    war.to_battle()
    war.pass_deadline()
    before = war.text("enemy", "campaign:turn", 1)
    assert "D4 (Altdorf), round by round" in before
    monkeypatch.delattr(auto_resolver, "fight")
    cache.store.clear()
    assert war.text("enemy", "campaign:turn", 1) == before


def test_the_account_stays_out_of_the_other_stories(war):
    war.to_battle()
    war.pass_deadline()
    seat = war.seat("co")
    chapter = chronicle_of(seat)[0]
    told = stories.battle_stories(seat, chapter)[0].lines
    for formation in stories.formation_stories(seat, chapter):
        told += formation.lines + [line for _, lines in formation.units for line in lines]
    assert "T1" not in {line.rule for line in told}
