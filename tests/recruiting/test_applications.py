import pytest

from campaign.approvals import acts
from notices.models import Notice
from recruiting import applications
from tests.recruiting.staff import approve, make_webmaster, posts, relieve, user
from tests.war import War


@pytest.fixture
def war(db, travel):
    return War(travel, public=True)


def apply(war, who="stranger", role="xo", formation="armor", note="Free on Sundays"):
    form = {"role": role, "formation": formation, "note": note}
    return war.client(who).post(war.url("recruiting:apply"), form, follow=True).text


def answer(war, how, who="webmaster", **form):
    url = war.url(f"recruiting:{how}", war.campaign.applications.last().pk)
    return war.client(who).post(url, form, follow=True).text


def told(who, words):
    return Notice.objects.filter(user__username=who, text__contains=words)


def test_an_application_reaches_the_webmaster_once_and_its_acceptance_leads_to_catching_up(war):
    for _ in range(2):
        assert "await an answer" in apply(war)
    assert told("webmaster", "stranger applies to be XO of The Armor").count() == 1
    assert "1 application" in war.text("webmaster", "campaign:roster")
    assert "Free on Sundays" in war.text("webmaster", "recruiting:applications")
    for _ in range(2):
        answer(war, "accept", role="deputy", formation="panzer")
    assert posts(war, "stranger") == ["deputy of The Panzer"]
    assert told("stranger", "You are appointed").get().url == war.url("umpire:catch-up")
    assert applications.pending(war.campaign) == []


def test_a_declined_applicant_is_told_in_private(war):
    apply(war)
    answer(war, "decline", message="Next season")
    assert told("stranger", "was declined. Next season").count() == 1
    assert "Next season" not in war.text(None, "campaign:log")
    assert "has been answered" in answer(war, "accept", role="xo", formation="armor")
    assert posts(war, "stranger") == []


def test_a_new_application_replaces_the_old_and_only_its_author_withdraws_it(war):
    apply(war)
    apply(war, role="player", formation="side:red")
    (application,) = applications.pending_of(user("stranger"))
    assert str(application.post) == "player of East"
    url = f"/applications/{application.pk}/withdraw/"
    assert war.client("co").post(url).status_code == 404
    war.client("stranger").post(url)
    assert applications.pending(war.campaign) == []


def test_no_one_who_has_seen_one_side_applies_to_the_other_or_is_accepted_there(war):
    relieve(war, "player")
    assert "Select a valid choice" in apply(war, "player")
    apply(war, "player", formation="tanks")
    assert "has seen the other side" in answer(war, "accept", role="xo", formation="armor")
    assert posts(war, "player") == []


def test_accepting_relieves_no_one(war):
    apply(war, role="co")
    assert "Relieve them first" in answer(war, "accept", role="co", formation="armor")
    assert posts(war, "enemy") == ["CO of The Armor"]


@pytest.mark.parametrize(
    ("how", "formation"), [("accept", "armor"), ("accept", "tanks"), ("decline", "")]
)
def test_a_webmaster_who_plays_needs_approval_to_answer_the_enemys_applicant(war, how, formation):
    make_webmaster(war, "co")
    apply(war)
    answer(war, how, "co", role="xo", formation=formation)
    assert len(applications.pending(war.campaign)) == len(acts.waiting(war.campaign)) == 1
    approve(war)
    assert applications.pending(war.campaign) == []


def test_a_webmaster_who_plays_cannot_take_the_enemys_applicant_by_appointing_them(war):
    make_webmaster(war, "co")
    apply(war)
    form = {"username": "stranger", "role": "xo", "formation": "tanks"}
    war.client("co").post(war.url("campaign:roster"), form)
    assert (posts(war, "stranger"), len(acts.waiting(war.campaign))) == ([], 1)
