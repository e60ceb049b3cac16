"""Scoring by turn, a hidden last turn and a side that is wiped out, on the site."""

from campaign.approvals import acts
from campaign.history.outcome import outcome_at
from campaign.models import LogEntry, Stage
from tests.war import SCENARIO, War
from umpire.desk.endings import Lengthen
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import Dice


def using(travel, option, **victory):
    rules = {"options": {option: {}}}
    return War(travel, SCENARIO | {"rules": rules, "victory": SCENARIO["victory"] | victory})


def end_the_turn(war):
    turn = war.stage.turn
    while war.stage.turn == turn:
        war.pass_deadline()


def test_an_objective_that_falls_too_late_does_not_win_and_pages_keep_the_score(db, travel):
    war = using(travel, "scoring", allowance=0)
    assert "Score 3 victory points by the end of turn 3" in war.text("co", "umpire:catch-up")
    end_the_turn(war)
    war.to_battle()
    war.rule(Result(Side.RED))
    end_the_turn(war)
    standing = "It has 1 victory point, and needs 3. As things stand, it would end with 2."
    for page in (("campaign:map",), ("campaign:overview",), ("campaign:turn", 2)):
        assert standing in war.text("webmaster", *page)
    end_the_turn(war)
    assert outcome_at(war.seat(None), war.stage).winner is Side.BLUE
    assert "It ended with 2 victory points, and needed 3." in war.text("co", "campaign:ending")


def seed_that(war, *, ends):
    victory, turn = war.campaign.scenario.victory, war.stage.turn
    return next(s for s in map(str, range(99)) if victory.roll(turn, Dice(s)).ends is ends)


def test_the_turns_sealed_dice_say_whether_it_was_the_last(db, travel):
    war = using(travel, "hidden_end")
    assert "may end the campaign after any turn from 1 on" in war.text("co", "campaign:overview")
    Stage.objects.filter(pk=war.stage.pk).update(seed=seed_that(war, ends=False))
    end_the_turn(war)
    assert LogEntry.objects.filter(text__endswith="So the campaign goes on.").count() == 1
    Stage.objects.filter(pk=war.stage.pk).update(seed=seed_that(war, ends=True))
    end_the_turn(war)
    assert LogEntry.objects.filter(text__contains="50 or less in 100").count() == 1
    assert outcome_at(war.seat(None), war.stage).words == "West has won."
    assert "After turn 2, East held 0 of 2 objectives" in war.text("co", "campaign:overview")
    assert "The dice may end" not in war.text("co", "campaign:map")
    acts.perform(war.seat("webmaster"), Lengthen(last_turn=3), "Play it out")
    assert (war.stage.turn, war.stage.kind) == (3, "orders")


def test_overrunning_the_enemys_last_combat_unit_wins_at_once(db, travel):
    gone = {"a1", "a3", "p1"}
    war = War(travel, SCENARIO | {"units": [u for u in SCENARIO["units"] if u["id"] not in gone]})
    war.submit("guards", g2="move-W")
    end_the_turn(war)
    words = "East has won, because West has no combat unit left."
    assert outcome_at(war.seat(None), war.stage).words == words
    assert words in war.text("co", "campaign:ending")
    assert "The force that West had in the battle was overrun" in war.text("co", "campaign:turn", 1)
