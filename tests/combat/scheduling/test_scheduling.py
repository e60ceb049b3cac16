import re
from datetime import UTC, datetime, time, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.models import Campaign, Stage
from campaign.refusal import Refused
from campaign.roster import appointments
from combat.battles import weeks
from combat.diary.availability import Planner
from combat.models import Remark, SignUp
from combat.scheduling import arrangements, seating
from combat.scheduling.forms import read_time
from tests.combat.arranging import FRIDAY, SATURDAY, agree, live_in, look, mark, offer, press, told
from tests.forms import fields_of
from tests.war import SCENARIO, SUNDAY_NIGHT, War
from wargame.rulebook.sides import Side

PLATOON = "Volga 1"


@pytest.fixture
def war(war):
    war.to_battle()
    return war


def test_a_time_is_typed_in_one_zone_and_read_and_accepted_in_another(war):
    live_in("Europe/Berlin", "co")
    live_in("America/New_York", "enemy")
    assert "<strong>Europe/Berlin</strong> time" in look(war, "co")
    for _ in range(2):
        press(war, "co", "propose", time0="2027-01-09T20:00")
    assert told("enemy", "proposes Sat, Jan 9, 14:00 EST") == 1
    for _ in range(2):
        press(war, "enemy", "accept", time=SATURDAY.isoformat())
    assert "14:00 EST" in look(war, "enemy").partition('id="thread"')[2]
    assert (war.dossier().time, Remark.objects.count()) == (SATURDAY, 2)
    assert told("co", "Sat, Jan 9, 20:00 CET") == 1


def test_a_counter_answers_the_offer_and_a_stale_page_cannot_accept_or_wipe_out_one(war):
    stale = {"version": fields_of(look(war, "enemy"))["version"], "time": SATURDAY.isoformat()}
    offer(war, "co", FRIDAY)
    assert "the times changed" in press(war, "enemy", "offer", **stale)
    offer(war, "co", SATURDAY)
    assert "no longer on offer" in press(war, "enemy", "accept", time=FRIDAY.isoformat())
    assert "no longer on offer" in press(war, "co", "accept", time=SATURDAY.isoformat())
    press(war, "enemy", "offer", time=FRIDAY.isoformat())
    red, blue = war.dossier().parties[Side.RED], war.dossier().parties[Side.BLUE]
    assert (red.proposed, red.unanswered_since, bool(blue.unanswered_since)) == ([], None, True)


def test_an_offer_that_has_lapsed_cannot_be_accepted_but_can_be_countered(war):
    offer(war, "co", FRIDAY)
    war.travel(FRIDAY - timedelta(minutes=59))
    assert "under an hour away" in press(war, "enemy", "accept", time=FRIDAY.isoformat())
    offer(war, "enemy", SATURDAY)
    assert Remark.objects.last().text == "Counters with"


def test_the_standing_slot_applies_until_a_time_is_agreed_and_that_until_it_is_moved(war):
    weeks.change_settings(
        war.seat("webmaster"), cap=None, slot_day=6, slot_time=time(14), minutes=90
    )
    offer(war, "co", SATURDAY)
    assert war.dossier().time == datetime(2027, 1, 10, 20, tzinfo=UTC)
    assert "The time stands" in press(war, "enemy", "decline")
    agree(war)
    offer(war, "enemy", FRIDAY)
    press(war, "co", "decline")
    assert (war.dossier().time, war.dossier().parties[Side.BLUE].proposed) == (SATURDAY, [])
    agree(war, FRIDAY)
    assert (war.dossier().time, told("co", "is moved to Fri")) == (FRIDAY, 1)


def test_a_rejected_time_says_why_and_keeps_what_was_typed(war):
    for typed, why in {
        "2027-01-06T02:00": "3 hours' notice",
        "2027-01-10T22:31": "start by Sun, Jan 10, 22:30 CST",
        "0001-01-01T00:00+14:00": "Give a date and a time",
        "soon": "Give a date and a time",
    }.items():
        page = press(war, "co", "propose", time0="2027-01-09T20:00", time1=typed)
        assert why in page
        assert (fields_of(page)["time0"], fields_of(page)["time1"]) == ("2027-01-09T20:00", typed)
    assert not Remark.objects.exists()


@pytest.mark.parametrize(
    ("typed", "fault"), [("2027-03-28T02:30", "does not exist"), ("2027-10-31T02:30", "twice")]
)
def test_a_time_that_daylight_saving_skips_or_repeats_is_refused(typed, fault):
    with timezone.override("Europe/Berlin"), pytest.raises(Refused, match=fault):
        read_time(typed)


def test_junk_changes_nothing(war):
    junk = dict.fromkeys(["time", "time0", "version", "seat", "server", "words"], "\x00é9")
    for action in ("", "offer", "check", "accept", "venue", "claim", "sit", "vacate", "write"):
        assert press(war, "co", action, **junk)
    assert (Remark.objects.count(), SignUp.objects.count(), war.dossier().row.server) == (0, 0, "")


def test_a_reported_or_closed_battle_cannot_be_arranged(war):
    war.report("enemy", None)
    assert "has been reported" in press(war, "co", "offer", time=SATURDAY.isoformat())
    war.travel(SUNDAY_NIGHT)
    assert "reports were due by" in press(war, "player", "sit", seat=PLATOON)
    war.pass_deadline()
    page = press(war, "co", "write", words="Good game")
    assert ("the thread is closed" in page, "Good game</textarea>" in page) == (True, True)


def test_the_suggested_time_is_one_that_both_sides_have_free_in_their_own_zones(war):
    mark("co", "Europe/Berlin", 5, range(18, 22))
    mark("enemy", "America/New_York", 5, range(14, 20))
    assert [each.time for each in Planner(war.dossier("co")).best()] == [SATURDAY]
    page = look(war, "co")
    assert f'name="time" value="{SATURDAY.isoformat()}">Propose' in page
    assert ("co could come" in page, "enemy could come" in page) == (True, True)
    morning = press(war, "co", "check", time0="2027-01-09T11:00").partition("11:00 CST")[2]
    assert ("co could come" in morning, "enemy could come" in morning) == (True, False)
    assert not Remark.objects.exists()


def test_a_clash_is_named_only_if_it_is_in_the_same_campaign(war):
    other = War(war.travel, SCENARIO | {"title": "Secret"})
    other.submit("guards", g1="move-W")
    other.submit("tanks", t1="move-SW")
    other.pass_deadline()
    Stage.objects.filter(pk=war.stage.pk).update(deadline=other.stage.deadline)
    evening = other.stage.deadline - timedelta(hours=8)
    agree(other, evening)
    offer(war, "co", evening + timedelta(minutes=89))
    page = look(war, "co")
    assert ("co has a clash: another engagement" in page, "Secret" in page) == (True, False)
    assert not Planner(war.dossier()).at(evening + timedelta(minutes=90)).sides[Side.RED].clashes
    clashes = Planner(other.dossier(place="D6")).at(evening).sides[Side.RED].clashes
    assert [(str(who), what) for who, what in clashes] == [("co", "Battle of Altdorf (D4)")]


def test_seats_are_the_sheets_companies_and_platoons_with_a_commander_and_a_reserve(war):
    seats = {place.name: place.about for place in seating.places_of(war.dossier(), Side.BLUE)}
    platoons = ["Alpha 1", "Alpha 2", "Alpha 3", "Bravo 1"]
    assert list(seats) == ["Force commander", "Alpha", *platoons, "Reserve"]
    assert [seats[name] for name in platoons] == [
        f"Platoon of {each}" for each in ("4 M1A1", "3 M1A1", "3 M1A1", "5 M113")
    ]


def test_a_seat_taken_before_call_signs_is_kept_under_its_call_sign(war):
    player = war.seat("player").user
    war.dossier().row.sign_ups.create(user=player, side="red", seat="Leopard 2A4 platoon 2")
    places = seating.places_of(war.dossier(), Side.RED)
    assert [place.name for place in places if place.holder] == ["Volga 2"]
    assert "player has taken that seat" in press(war, "ally", "sit", seat="Volga 2")


def test_a_seat_holds_one_player_and_a_player_one_seat(war):
    for _ in range(2):
        press(war, "player", "sit", seat=PLATOON)
    assert "player has taken that seat" in press(war, "ally", "sit", seat=PLATOON)
    assert "no such seat" in press(war, "enemy", "sit", seat=PLATOON)
    assert press(war, "ally", "vacate", seat=PLATOON) is None
    press(war, "player", "sit", seat="Reserve")
    assert SignUp.objects.get().seat == "Reserve"
    press(war, "co", "vacate", seat="Reserve")
    assert (SignUp.objects.count(), told("player", "freed your seat")) == (0, 1)


def test_someone_who_leaves_the_side_leaves_their_seat(war):
    press(war, "player", "sit", seat=PLATOON)
    appointments.dismiss(war.seat("webmaster"), war.seat("player").posts[0].pk)
    press(war, "ally", "sit", seat=PLATOON)
    assert SignUp.objects.get().user.username == "ally"


def test_only_those_in_the_battle_see_the_venue_and_only_they_and_webmasters_the_thread(war):
    press(war, "enemy", "venue", server="tanks.example:2300", voice="Channel Nine")
    for _ in range(2):
        press(war, "co", "write", words="<b>Bring</b> coffee")
    assert (Remark.objects.count(), told("enemy", "wrote in the thread")) == (1, 1)
    assert "<b>Bring" not in war.client("co").get(war.battle_url("combat:schedule")).text

    def sees(who):
        page = look(war, who)
        return [secret in page for secret in ("tanks.example", "Channel Nine", "coffee")]

    assert sees("co") == sees("xo") == [True, True, True]
    assert sees("player") == sees("enemy-ally") == [False, False, False]
    assert sees("webmaster") == [False, False, True]
    press(war, "player", "sit", seat=PLATOON)
    assert sees("player") == [True, True, True]


def test_the_page_is_for_members_even_in_a_public_campaign(war):
    Campaign.objects.update(public=True)
    url = war.battle_url("combat:schedule")
    for who, status in {None: 302, "stranger": 403}.items():
        assert war.client(who).get(url).status_code == status
        assert war.client(who).post(url, {"do": "sit", "seat": PLATOON}).status_code == status


def test_only_those_who_lead_arrange_the_battle(war):
    arranging = ["propose", "offer", "check", "accept", "withdraw", "decline", "venue"]
    for action in [*arranging, "claim", "unclaim", "contest", "write"]:
        assert press(war, "player", action) is None, action
    for who in ("xo", "ally", "webmaster"):
        with pytest.raises(PermissionDenied):
            arrangements.propose(war.dossier(who), [SATURDAY])
    assert press(war, "webmaster", "sit", seat="Reserve") is None
    assert "is proposed" in press(war, "deputy", "offer", time=SATURDAY.isoformat())


def test_with_no_time_to_keep_to_a_proposal_cannot_be_turned_down_flat(war):
    offer(war, "co", SATURDAY)
    assert "No time is agreed yet. Accept one" in press(war, "enemy", "decline")


def test_a_long_list_of_seats_folds_away_the_platoons_that_no_one_has_taken(war):
    def halves(who):
        page = war.client(who).get(war.battle_url("combat:schedule")).text
        return [re.findall(r'name="seat" value="(.*?)"', h) for h in page.split("Take a single")]

    seating.take(war.dossier("co"), "Volga 2")
    shown, folded = halves("co")
    assert shown[:3] == ["Force commander", "Volga", "Volga 2"]
    assert folded[:2] == ["Volga 1", "Volga 3"]
    [short] = halves("enemy")
    assert "Alpha 1" in short
