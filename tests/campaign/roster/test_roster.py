import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import User
from campaign import clock
from campaign.models import LogEntry, Role
from campaign.refusal import Refused
from campaign.roster import appointments
from notices.models import Notice
from orders.sheets import drafting


def appoint(war, username, role, formation="", reason="Gone quiet"):
    form = {"username": username, "role": role, "formation": formation, "reason": reason}
    return war.client("webmaster").post(war.url("campaign:roster"), form, follow=True).text


def posts(war, who):
    return [str(post) for post in war.seat(who).posts]


@pytest.mark.parametrize(
    ("role", "formation", "post"),
    [
        ("co", "armor", "CO of The Armor"),
        ("xo", "armor", "XO of The Armor"),
        ("deputy", "tanks", "deputy of The Tanks"),
        ("player", "tanks", "player of The Tanks"),
        ("player", "side:blue", "player of West"),
        ("webmaster", "", "webmaster"),
    ],
)
def test_a_webmaster_appoints_to_every_post_once_however_often_clicked(war, role, formation, post):
    appoint(war, "Stranger", role, formation)
    appoint(war, "Stranger", role, formation)
    assert posts(war, "stranger") == [post]
    assert LogEntry.objects.filter(text=f"stranger was appointed {post}.").count() == 1


@pytest.mark.parametrize(
    ("username", "role", "formation", "error"),
    [
        ("nobody", "co", "armor", "No one has the username"),
        ("stranger", "co", "", "Choose the formation"),
        ("stranger", "xo", "side:red", "Choose the formation"),
        ("stranger", "general", "armor", "Select a valid choice"),
        ("co", "player", "armor", "has seen the other side"),
    ],
)
def test_an_appointment_that_cannot_be_is_explained(war, username, role, formation, error):
    before = war.campaign.posts.count()
    assert error in appoint(war, username, role, formation)
    assert war.campaign.posts.count() == before


def test_a_replaced_co_loses_their_draft_at_once_and_the_new_one_finds_it(war):
    old_seat, client = war.seat("co"), war.client("co")
    war.draft("guards", g1="move-W")
    sheet = war.url("orders:sheet", war.stage.pk, "guards")
    assert client.get(sheet).status_code == 200
    appoint(war, "stranger", "co", "guards")
    review = war.url("orders:review", war.stage.pk, "guards")
    answers = [client.get(sheet), client.post(sheet), client.post(review, {"revision": 1})]
    assert [answer.status_code for answer in answers] == [404] * 3
    with pytest.raises(PermissionDenied):
        drafting.submit(
            old_seat, war.stage, war.formation("guards"), revision=1, arrived=clock.now()
        )
    assert "Attack W" in war.text("stranger", "umpire:catch-up")
    assert Notice.objects.filter(user__username="co", text__endswith="Reason: Gone quiet").exists()


def test_an_appointment_that_relieves_someone_needs_a_reason(war):
    assert "This relieves co, so give a reason" in appoint(war, "stranger", "co", "guards", "")
    assert posts(war, "co") == ["CO of The Guards"]


def test_a_name_from_an_archive_is_neither_offered_nor_appointed(war):
    ghost = User.objects.create(username="ghost", unclaimed=True)
    assert "ghost" not in war.text("webmaster", "campaign:roster")
    assert "No one has the username" in appoint(war, "ghost", "player", "guards")
    with pytest.raises(Refused, match="cannot sign in"):
        appointments.appoint(war.seat("webmaster"), ghost, Role.PLAYER, side="red")


def test_a_replaced_co_loses_all_access_at_once_and_submitted_orders_stand(war):
    old_seat, client = war.seat("enemy"), war.client("enemy")
    war.submit("armor", a3="move-W")
    appoint(war, "stranger", "co", "armor")
    assert client.get(war.url("orders:sheet", war.stage.pk, "armor")).status_code == 404
    with pytest.raises(PermissionDenied):
        appointments.record_absence(old_seat, war.formation("armor"), absent=True)
    war.pass_deadline()
    assert war.where("a3") == "B4"


def test_someone_relieved_still_cannot_join_the_other_side(war):
    appointments.dismiss(war.seat("webmaster"), war.seat("player").posts[0].pk)
    assert posts(war, "player") == []
    assert "has seen the other side" in appoint(war, "player", "player", "armor")


def test_one_person_may_command_several_formations_of_a_side(war):
    appoint(war, "co", "co", "tanks")
    assert posts(war, "co") == ["CO of The Guards", "CO of The Tanks"]


def test_an_xo_who_is_promoted_is_no_longer_xo(war):
    appoint(war, "xo", "co", "guards")
    assert (posts(war, "xo"), posts(war, "co")) == (["CO of The Guards"], [])


def test_the_last_webmaster_stays(war):
    with pytest.raises(Refused, match="needs a webmaster"):
        appointments.dismiss(war.seat("webmaster"), war.seat("webmaster").posts[0].pk)


@pytest.mark.parametrize("who", ["co", "xo", "webmaster"])
def test_the_co_the_xo_or_a_webmaster_records_an_absence_and_it_is_logged(war, who):
    guards = war.formation("guards")
    assert not war.seat("xo").may_submit(guards)
    war.client(who).post(war.url("campaign:absence", "guards"), {"absent": "yes"})
    assert war.seat("xo").may_submit(guards)
    entry = LogEntry.objects.first()
    assert (entry.author.username, entry.text) == (who, "co, CO of The Guards, is absent.")
    war.client(who).post(war.url("campaign:absence", "guards"), {"absent": "no"})
    assert not war.seat("xo").may_submit(guards)


def test_an_xo_commands_a_formation_that_has_no_co(war):
    guards = war.formation("guards")
    appointments.dismiss(war.seat("webmaster"), war.seat("co").holder(Role.CO, guards).pk)
    assert war.seat("xo").may_submit(guards)
