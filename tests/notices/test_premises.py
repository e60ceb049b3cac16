"""A message that has waited in the outbox is sent only if it is still true."""

from datetime import timedelta

import pytest

from accounts import tickets
from accounts.models import Purpose
from campaign import clock
from campaign.approvals import acts
from campaign.models import Decision, Post, Role
from campaign.roster import appointments
from combat.battles import picking
from combat.missions import building
from combat.scheduling import arrangements, claims
from notices.models import Message
from recruiting import addresses, applications, invitations, resets
from recruiting.models import Application, Invitation
from tests.combat.arranging import FRIDAY, SATURDAY, agree, offer
from tests.notices.stand_ins import connect, deliver, give_addresses
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import make_webmaster, use
from tests.war import SUNDAY_NIGHT, TUESDAY_NIGHT
from umpire.notifications import reminders
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

HOUR = timedelta(hours=1)


@pytest.fixture
def war(war):
    give_addresses("co", "xo", "ally", "enemy", "webmaster")
    return war


def remind(war, deadline):
    war.travel(deadline - HOUR)
    reminders.remind(war.pk)


def heard(smtp, who, words):
    return [text for text in smtp.texts(who) if words in text]


def test_no_one_is_reminded_of_orders_that_came_in_while_the_reminder_waited(war, smtp, discord):
    connect(war, "red")
    remind(war, TUESDAY_NIGHT)
    war.submit("guards")
    deliver()
    assert heard(smtp, "co", "not in yet") == heard(smtp, "xo", "take over") == []
    assert heard(smtp, "ally", "The orders for The Tanks are not in yet")
    due = int(war.stage.deadline.timestamp())
    reminder = f"The orders for The Tanks are not in yet. The deadline is <t:{due}:F>"
    assert reminder in discord.texts("red")[-1]


def test_a_co_who_has_handed_over_is_not_reminded(war, smtp):
    remind(war, TUESDAY_NIGHT)
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    deliver()
    assert heard(smtp, "co", "not in yet") == heard(smtp, "xo", "take over") == []


def test_no_one_is_reminded_of_a_battle_that_they_have_since_reported(war, smtp):
    war.to_battle()
    Message.objects.all().delete()
    remind(war, SUNDAY_NIGHT)
    war.report("co", "red")
    deliver()
    assert heard(smtp, "co", "The deadline is") == []
    assert heard(smtp, "enemy", "answer the enemy's report. The deadline is")


def test_a_link_that_no_longer_works_is_not_mailed(war, smtp, wait):
    co, xo = war.seat("co").user, war.seat("xo").user
    for address in ("typo@example.org", "right@example.org"):
        addresses.ask_to_confirm(co, address)
    resets.mail_links("xo")
    tickets.cancel(xo, Purpose.PASSWORD)
    deliver()
    resets.mail_links("ally")
    wait(hours=25)
    deliver()
    assert [each.rcpt_tos for each in smtp.envelopes] == [["right@example.org"]]
    assert set(Message.objects.values_list("premise", flat=True)) == {""}


def test_a_revoked_invitation_is_not_mailed(war, smtp):
    for name in ("kept", "revoked"):
        invitations.invite(war.seat("webmaster"), None, address=f"{name}@example.org")
    Invitation.objects.filter(sent_to="revoked@example.org").update(revoked=True)
    deliver()
    assert (len(smtp.mail("kept")), smtp.mail("revoked")) == (1, [])


def test_the_report_of_a_turn_that_was_rolled_back_is_not_sent(war, smtp):
    first = war.stage
    war.to_battle()
    go_back(war, first)
    deliver()
    assert (heard(smtp, "co", "led to 1 battle"), len(smtp.mail("co"))) == ([], 1)


def test_a_withdrawn_application_is_not_announced(war, smtp):
    for withdrawn in (True, False):
        applications.apply(war.seat("stranger"), Post(role=Role.PLAYER, side="red"), "")
        if withdrawn:
            applications.withdraw(Application.objects.get())
        deliver()
        assert len(heard(smtp, "webmaster", "applies to be")) == (not withdrawn)


def test_a_request_that_has_been_answered_asks_no_one(war, smtp):
    make_webmaster(war, "co")
    for answered in (True, False):
        use(war, "end", "co", reason="Holidays")
        if answered:
            acts.withdraw(war.seat("co"), Decision.objects.last().pk)
        deliver()
        assert len(heard(smtp, "webmaster", "asks for approval")) == (not answered)


def missed(war):
    war.give_a_mission()
    agree(war)
    war.travel(SATURDAY + HOUR / 2)
    claims.claim(war.dossier("co"), "No one came.", arrived=clock.now())


def contested(war):
    missed(war)
    claims.contest(war.dossier("enemy"), "We came.", arrived=clock.now())


def disputed(war):
    war.report("co", "red")
    war.report("enemy", "blue")


def rule(war):
    war.rule(Result(Side.RED, {Side.RED: {}, Side.BLUE: {}}))


CALLS = {
    "a battle that is reported": (lambda war: None, disputed, "enemy", "find a time to fight"),
    "a proposal replaced": (
        lambda war: offer(war, "co", FRIDAY),
        lambda war: offer(war, "co", SATURDAY),
        "enemy",
        "proposes Fri",
    ),
    "a proposal withdrawn": (
        lambda war: offer(war, "co", FRIDAY),
        lambda war: arrangements.withdraw(war.dossier("co")),
        "enemy",
        "proposes Fri",
    ),
    "a time moved": (agree, lambda war: agree(war, FRIDAY), "co", "played on Sat"),
    "an offer withdrawn": (
        lambda war: picking.waive(war.dossier("co"), waives=True),
        lambda war: picking.waive(war.dossier("co"), waives=False),
        "enemy",
        "offers to have it",
    ),
    "a claim contested": (
        missed,
        lambda war: claims.contest(war.dossier("enemy"), "We came.", arrived=clock.now()),
        "enemy",
        "did not show",
    ),
    "a claim ruled on": (contested, rule, "webmaster", "needs a ruling"),
    "a report answered": (
        lambda war: war.report("co", "red"),
        lambda war: war.report("enemy", "red"),
        "enemy",
        "Confirm the report",
    ),
    "a dispute ruled on": (disputed, rule, "co", "differs from yours"),
    "a mission built": (
        lambda war: building.assign_builder(war.dossier("webmaster"), war.seat("ally").user),
        lambda war: war.give_a_mission(),
        "ally",
        "are asked to build",
    ),
}


@pytest.mark.parametrize("overtaken", [False, True])
@pytest.mark.parametrize(("call", "overtake", "who", "words"), CALLS.values(), ids=CALLS)
def test_a_call_about_a_battle_is_sent_unless_events_overtook_it(
    war, smtp, call, overtake, who, words, overtaken
):
    war.to_battle()
    Message.objects.filter(topic="turns").delete()
    call(war)
    if overtaken:
        overtake(war)
    deliver()
    assert bool(heard(smtp, who, words)) != overtaken
