"""A webmaster who also plays needs a second webmaster for whatever could favor their side."""

import pytest

from campaign.approvals import acts
from campaign.models import Role, StageKind
from campaign.refusal import Refused
from campaign.roster import appointments
from combat.missions import building
from combat.missions.mission_changes import state_of
from combat.uploads import Sent
from tests.umpire.webmasters import answer, inbox, log, make_webmaster, open_control, use
from tests.war import SCENARIO, TUESDAY_NIGHT, War
from umpire.clock import deadlines
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

SOONER = {"to": "2027-01-05T12:00"}


@pytest.fixture
def war(war):
    """East's CO, an ally and an enemy are webmasters too."""
    make_webmaster(war, "co", "ally", "enemy")
    return war


def state(war):
    campaign, stage = war.campaign, war.stage
    return (stage.pk, stage.deadline, campaign.frozen_scenario_id, campaign.computer_covers)


@pytest.mark.parametrize(
    ("control", "given"),
    [
        ("extend", SOONER),
        ("end", {"winner": "red"}),
        ("concede", {"side": "blue"}),
        ("lengthen", {"last_turn": 5}),
        ("options", {"computer_covers": "on"}),
    ],
)
def test_what_could_favor_their_side_waits_and_is_then_done(war, control, given):
    before, post = state(war), open_control(war, control, "co")
    assert "nothing changes until" in post(**given).text
    post(**given)
    assert state(war) == before
    assert len(acts.waiting(war.campaign)) == 1
    assert "co, who also plays, asks for approval to" in log(war)[0]
    assert [who for who in ("ally", "enemy") if "asks" in inbox(war, who)[0]] == ["ally", "enemy"]

    answer(war, "enemy", "approve")
    after = state(war)
    assert after != before
    assert "has been answered" in answer(war, "webmaster", "approve").text
    assert state(war) == after


@pytest.mark.parametrize(
    ("control", "given"),
    [("extend", {"to": "2027-01-08T12:00"}), ("skip", {}), ("concede", {"side": "red"})],
)
def test_what_cannot_favor_it_is_done_at_once(war, control, given):
    before = state(war)
    use(war, control, "co", **given)
    assert state(war) != before


def test_their_own_concession_waits_too_if_it_would_lift_the_fog(db, travel):
    war = War(travel, SCENARIO | {"rules": {"options": {"fog": {}}}})
    make_webmaster(war, "co")
    use(war, "concede", "co", side="red")
    assert (war.stage.kind, len(acts.waiting(war.campaign))) == (StageKind.ORDERS, 1)


@pytest.mark.parametrize("who", ["co", "ally", "player", "enemy-ally"])
def test_neither_the_author_nor_their_side_nor_a_player_may_approve(war, who):
    use(war, "extend", "co", **SOONER)
    assert answer(war, who, "approve").status_code == 403
    assert war.stage.deadline == TUESDAY_NIGHT


def test_resigning_makes_no_one_neutral(war):
    for who in ("co", "ally"):
        post = next(post for post in war.seat(who).posts if post.role == Role.CO)
        appointments.dismiss(war.seat("webmaster"), post.pk)
    use(war, "extend", "co", **SOONER)
    assert answer(war, "ally", "approve").status_code == 403
    assert war.stage.deadline == TUESDAY_NIGHT


def test_a_request_is_declined_with_a_reason_or_withdrawn_by_its_author(war):
    use(war, "extend", "co", **SOONER)
    assert "co asks to move the deadline" in war.client("enemy").get("/").text
    assert "Give a reason" in answer(war, "enemy", "decline").text
    answer(war, "enemy", "decline", reason="Too soon")
    assert inbox(war, "co")[0].endswith("Reason: Too soon")
    use(war, "extend", "co", **SOONER)
    assert answer(war, "enemy", "withdraw").status_code == 403
    answer(war, "co", "withdraw")
    assert (acts.waiting(war.campaign), war.stage.deadline) == ([], TUESDAY_NIGHT)


def test_a_request_is_checked_again_when_it_is_approved_and_lapses_with_its_stage(war, travel):
    use(war, "extend", "co", **SOONER)
    travel(TUESDAY_NIGHT - deadlines.LEAST_NOTICE)
    assert "at least an hour from now" in answer(war, "enemy", "approve").text
    deadlines.resolve_now(war.seat("co"), war.stage.pk, "All ready")
    assert war.stage.kind == StageKind.ORDERS
    war.pass_deadline()
    assert "has lapsed" in answer(war, "enemy", "approve").text
    assert war.stage.kind == StageKind.BATTLES


def test_a_ruling_waits_even_into_the_wait_for_it_and_then_ends_the_turn(war):
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "blue")
    war.rule(Result(Side.RED, {Side.RED: {}, Side.BLUE: {"M1A1": 3}}), who="co")
    war.pass_deadline()
    assert (war.stage.kind, war.dossier().ruling) == (StageKind.RULING, None)
    assert "West lost 3 M1A1" in war.text("webmaster", "umpire:desk")
    answer(war, "webmaster", "approve")
    assert (war.stage.turn, war.dossier().ruling.author.username) == (2, "co")


def test_the_first_mission_needs_no_approval_but_another_or_other_forces_do(war):
    war.to_battle()

    def attach(content):
        dossier = war.dossier("co")
        building.attach(dossier, Sent("a.sce", content), seen=state_of(dossier), reason="Why")
        return war.dossier().row.attachment

    first = attach(b"1")
    assert attach(b"2") == first is not None
    answer(war, "enemy", "approve")
    assert war.dossier().row.attachment != first

    dossier = war.dossier("co")
    fewer = {**dossier.forces, Side.BLUE: TacticalForce(8, {"M1A1": 1})}
    building.adjust_forces(dossier, fewer, seen=state_of(dossier), reason="Why")
    assert war.dossier().forces == dossier.forces
    assert "give West 1 M1A1" in log(war)[0]
    answer(war, "enemy", "approve")
    assert war.dossier().forces == fewer


def test_a_comrade_who_could_replace_the_mission_is_not_named_without_approval(war):
    war.to_battle()
    war.give_a_mission()
    building.assign_builder(war.dossier("co"), war.seat("enemy-ally").user)
    building.assign_builder(war.dossier("co"), war.seat("player").user)
    assert war.dossier().row.builder.username == "enemy-ally"
    answer(war, "enemy", "approve")
    assert war.dossier().row.builder.username == "player"


def test_an_approval_does_nothing_that_the_request_did_not_say(war):
    use(war, "options", "co", computer_covers="on")
    request = acts.waiting(war.campaign)[0]
    # As an earlier release stored it, with every option.
    request.arguments |= {"resolves_early": False, "public": False}
    request.save()
    use(war, "options", public="on")
    with pytest.raises(Refused, match=r"would now let .* only members watch"):
        acts.approve(war.seat("enemy"), request.pk)
    assert (war.campaign.public, war.campaign.computer_covers) == (True, False)
