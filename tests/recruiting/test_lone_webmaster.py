"""The only webmaster plays, and the only opponent has left without a word."""

import pytest

from campaign import clock
from campaign.approvals import acts
from campaign.models import Role
from recruiting import applications
from recruiting.models import Invitation
from tests.campaign.roster.test_staffing import appoint, post_id, send
from tests.recruiting.staff import posts
from tests.war import War
from umpire.desk.tasks import settle_request

ARMOR = {"role": "co", "formation": "armor"}


@pytest.fixture
def war(db, travel):
    return War(travel, cast={"webmaster": (Role.CO, "guards"), "enemy": (Role.CO, "armor")})


def wait_unopposed(war):
    """A stage's deadline passes meanwhile."""
    (request,) = acts.waiting(war.campaign)
    war.run_until(clock.now() + acts.TIME_TO_OPPOSE)
    settle_request(request.pk)


def test_the_opponent_is_replaced_by_an_applicant_whose_application_is_then_answered(war):
    applications.apply(war.seat("stranger"), war.seat("enemy").posts[0], "")
    appoint(war, "webmaster", "stranger", **ARMOR)
    assert posts(war, "stranger") == []
    wait_unopposed(war)
    assert (posts(war, "stranger"), posts(war, "enemy")) == (["CO of The Armor"], [])
    assert applications.pending(war.campaign) == []


def test_the_opponent_is_recorded_as_absent(war):
    send(war, "webmaster", "campaign:absence", "armor", absent="yes", co=post_id(war, "enemy"))
    wait_unopposed(war)
    assert war.seat("enemy").posts[0].absent


def test_the_opponent_is_relieved_and_a_successor_invited_and_accepted(war):
    send(war, "webmaster", "campaign:dismiss", post_id(war, "enemy"))
    wait_unopposed(war)
    send(war, "webmaster", "recruiting:invitations", after=0, **ARMOR)
    wait_unopposed(war)
    war.client("stranger").post(Invitation.objects.get().get_absolute_url())
    (application,) = applications.pending(war.campaign)
    send(war, "webmaster", "recruiting:accept", application.pk, **ARMOR)
    wait_unopposed(war)
    assert (posts(war, "stranger"), posts(war, "enemy")) == (["CO of The Armor"], [])


def test_an_opponent_who_is_still_there_can_stop_it(war):
    appoint(war, "webmaster", "stranger", **ARMOR)
    acts.oppose(war.seat("enemy"), acts.waiting(war.campaign)[0].pk, "I am back")
    wait_unopposed(war)
    assert posts(war, "enemy") == ["CO of The Armor"]
