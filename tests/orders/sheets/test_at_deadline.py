"""Having a draft submitted at the deadline."""

from datetime import timedelta
from html import unescape

import pytest
from django.core.exceptions import PermissionDenied

from campaign import clock
from campaign.approvals import acts
from campaign.models import Campaign, Conduct, ConductMark, Role
from campaign.refusal import Refused
from campaign.roster import appointments
from orders.computer import plans as computer
from orders.sheets import drafting
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.orders.sheets.test_sheets import Tab
from tests.orders.standing.giving import end_the_turn, give, sheet_of, submit
from tests.umpire.clock.test_slow_work import watch
from tests.umpire.correcting import edit, go_back
from tests.umpire.uptime.test_outages import down, up_until
from tests.umpire.webmasters import inbox
from tests.war import CAST, TUESDAY_NIGHT, War
from umpire.clock import deadlines, early_resolution, resolution
from umpire.notifications import reminders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.state.edits import Move, SetStores

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)


def choose(war, key="guards", *, who=None, **orders):
    give(war, key, who=who, **orders or {"g3": "move-E"})
    submit(war, key, who=who, at_deadline=True)


def press(tab, button):
    tab.open_review()
    tab.fields[button] = ""
    return tab.confirm()


def home(war, who):
    return unescape(war.client(who).get("/").text)


def receipt(war, stage, who="co"):
    return " ".join(war.text(who, "orders:sheet", stage.pk, "guards").split())


def marks(who="co"):
    return list(ConductMark.objects.filter(user__username=who).values_list("kind", flat=True))


def relieve(war):
    new, guards = war.seat("stranger").user, war.formation("guards")
    appointments.appoint(war.seat("webmaster"), new, Role.CO, formation=guards)


def test_the_draft_is_submitted_as_it_stands_at_the_deadline_and_counts_as_in_time(war):
    stage, tab = war.stage, Tab(war, "co")
    tab.save(g3="move-E")
    assert "This draft will be submitted at the deadline" in press(tab, "at_deadline")
    assert "will be submitted at the deadline" in home(war, "co")
    war.travel(TUESDAY_NIGHT - SECOND)
    tab.save(g3="move-NE")
    war.pass_deadline()

    sheet = stage.sheets.get()
    assert (sheet.submitted_by.username, sheet.submitted_at) == ("co", TUESDAY_NIGHT)
    assert (war.where("g3"), marks()) == ("G3", [Conduct.ORDERS_IN_TIME])
    assert "from co, who had chosen to have the draft submitted at" in receipt(war, stage)
    assert drafting.who_has_submitted(stage) == {"guards"}


def test_nothing_changes_it_between_the_deadline_and_the_resolution(war):
    choose(war)
    stage, tab = war.stage, Tab(war, "co")
    war.travel(TUESDAY_NIGHT)
    assert "were submitted at the deadline" in tab.save(g3="move-NE")
    assert "Orders received" in receipt(war, stage)
    with pytest.raises(Refused, match="final"):
        drafting.cancel_at_deadline(war.seat("co"), stage, [war.formation("guards")])
    war.travel(TUESDAY_NIGHT + SECOND)
    relieve(war)
    war.pass_deadline()
    assert war.where("g3") == "G4"


def test_it_is_for_one_turn_only(war):
    choose(war, g3="march?to=I4")
    end_the_turn(war)
    war.pass_deadline()
    assert (war.where("g3"), marks()) == ("H4", [Conduct.ORDERS_IN_TIME, Conduct.MISSED_ORDERS])


def test_it_can_be_taken_back_and_whoever_chose_it_is_told(war):
    choose(war)
    assert "Nothing will be submitted" in press(Tab(war, "deputy"), "cancel_at_deadline")
    assert "deputy chose not to have the draft" in inbox(war, "co")[0]
    war.pass_deadline()
    assert (war.where("g3"), marks()) == ("F4", [Conduct.MISSED_ORDERS])


def test_it_can_still_be_submitted_at_once(war):
    choose(war)
    sheet = submit(war)
    assert (sheet.submitted_at, sheet.at_deadline_by) == (clock.now(), None)


def test_all_of_a_commanders_drafts_are_chosen_and_taken_back_together(db, travel):
    war = War(travel, cast=CAST | {"ally": (Role.XO, "tanks")})
    co = war.seat("co").user
    appointments.appoint(war.seat("webmaster"), co, Role.CO, formation=war.formation("tanks"))
    client, url = war.client("co"), war.url("orders:review-all")

    def post(button):
        return client.post(url, fields_of(client.get(url).text) | {button: ""}, follow=True).text

    assert "These drafts will be submitted at the deadline" in post("at_deadline")
    assert "your 2 formations will be submitted" in home(war, "co")
    post("cancel_at_deadline")
    assert (
        list(war.stage.sheets.values_list("at_deadline_by", "submitted_at")) == [(None, None)] * 2
    )


def test_an_xo_can_neither_choose_it_nor_put_orders_in_under_the_cos_name(war):
    with pytest.raises(PermissionDenied):
        submit(war, who="xo", at_deadline=True)
    tab = Tab(war, "xo")
    choose(war)
    assert "only those who may submit can change it" in tab.save(g1="move-W")
    with pytest.raises(PermissionDenied):
        drafting.cancel_at_deadline(war.seat("xo"), war.stage, [war.formation("guards")])
    assert list(sheet_of(war).orders.units) == ["g3"]
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    give(war, who="xo", g2="dig")
    war.pass_deadline()
    assert war.where("g3") == "G4"


def test_a_draft_that_changed_after_its_review_is_not_chosen(war):
    tab = Tab(war, "co")
    tab.open_review()
    give(war, who="xo", g1="move-W")
    tab.fields["at_deadline"] = ""
    assert "xo changed the draft" in tab.confirm()
    assert sheet_of(war).at_deadline_by is None


def test_the_choice_of_a_relieved_commander_lapses_and_the_new_one_is_told_that_orders_are_due(war):
    choose(war)
    relieve(war)
    assert "but may no longer submit" in Tab(war, "stranger").text
    assert "Submit your draft for The Guards" in home(war, "stranger")
    war.travel(TUESDAY_NIGHT - HOUR)
    reminders.remind(war.pk)
    assert "are not in yet" in inbox(war, "stranger")[0]
    war.pass_deadline()
    assert (war.where("g3"), marks()) == ("F4", [])


def test_an_xos_choice_lapses_when_the_co_is_back_and_does_not_return_over_new_orders(war):
    def absent(is_away):
        appointments.record_absence(war.seat("co"), war.formation("guards"), absent=is_away)

    absent(True)
    choose(war, who="xo")
    absent(False)
    give(war, g1="move-W")
    absent(True)
    war.pass_deadline()
    assert (war.where("g3"), war.stage.battles.count()) == ("F4", 0)


@pytest.mark.parametrize("chooser", ["xo", "deputy"])
def test_a_choice_that_lapses_after_the_reminders_earns_one_more(war, chooser):
    def sweep():
        for campaign_id in reminders.campaigns_to_remind():
            reminders.remind(campaign_id)
        return [
            sum("The deadline is" in each for each in inbox(war, who)) for who in ("co", "ally")
        ]

    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=chooser == "xo")
    choose(war, who=chooser)
    war.travel(TUESDAY_NIGHT - HOUR)
    assert sweep() == [0, 1]
    if chooser == "xo":
        appointments.record_absence(war.seat("co"), war.formation("guards"), absent=False)
    else:
        appointments.dismiss(war.seat("webmaster"), war.seat("deputy").posts[0].pk)
    assert sweep() == [1, 1]
    appointments.dismiss(war.seat("webmaster"), war.seat("player").posts[0].pk)
    assert sweep() == [1, 1]


def test_no_one_is_reminded_of_it(war):
    choose(war)
    war.travel(TUESDAY_NIGHT - HOUR)
    reminders.remind(war.pk)
    reminded = [who for who in CAST if any("The deadline is" in each for each in inbox(war, who))]
    assert reminded == ["ally", "enemy", "enemy-ally"]


def test_only_its_own_side_is_shown_that_it_waits(war):
    choose(war)
    pages = {w: war.text(w, "orders:plans", war.stage.pk) for w in ("ally", "enemy", "webmaster")}
    assert [who for who, page in pages.items() if ">At the deadline<" in page] == ["ally"]
    assert not any(each["submitted"] for each in Caller(war, "enemy").json("list_sheets"))


def test_the_sides_forecasts_count_on_it(war):
    give(war, "tanks", t1="move-NW")

    def odds():
        return war.text("ally", "orders:review", war.stage.pk, "tanks").partition("prospect")[2][
            :150
        ]

    give(war, g1="move-W")
    alone = odds()
    submit(war, at_deadline=True)
    assert odds() != alone


def test_a_stage_does_not_end_early_while_it_waits(war):
    Campaign.objects.update(resolves_early=True)
    choose(war)
    for key in ("tanks", "armor", "panzer"):
        war.submit(key)
    assert not early_resolution.resolve_if_done(war.pk)
    submit(war)
    assert early_resolution.resolve_if_done(war.pk)


def test_resolving_now_submits_it_then(war):
    choose(war)
    stage = war.stage
    deadlines.resolve_now(war.seat("webmaster"), stage.pk, "All are ready")
    assert (war.where("g3"), stage.sheets.get().submitted_at) == ("G4", clock.now())


@pytest.mark.parametrize("delay", ["pause", "extension", "outage"])
def test_it_stays_changeable_for_as_long_as_the_deadline_is_put_off(war, delay):
    choose(war)
    for key in ("tanks", "armor", "panzer"):
        war.submit(key)
    stage, umpire = war.stage, war.seat("webmaster")
    if delay == "pause":
        acts.perform(umpire, deadlines.Pause(), "A holiday")
    elif delay == "extension":
        later = deadlines.MoveDeadline(was=TUESDAY_NIGHT, to=TUESDAY_NIGHT + 24 * HOUR)
        acts.perform(umpire, later, "A holiday")
    else:
        down(war, TUESDAY_NIGHT - 2 * HOUR, TUESDAY_NIGHT + HOUR)
    war.travel(TUESDAY_NIGHT + 2 * HOUR)
    assert not resolution.resolve_if_due(war.pk)
    give(war, g3="move-NE")
    if delay == "pause":
        acts.perform(war.seat("webmaster"), deadlines.Resume(), "We are back")
    deadline = war.stage.deadline
    up_until(war, deadline)
    war.pass_deadline()
    assert (war.where("g3"), stage.sheets.get(formation__key="guards").submitted_at) == (
        "G3",
        deadline,
    )


def test_a_line_that_an_edit_made_illegal_holds_and_the_rest_count(war):
    choose(war, g1="move-W", g3="march?to=I4")
    edit(war, SetStores("guards", 0, 0))
    assert inbox(war, "co")[0] != inbox(war, "ally")[0]
    edit(war, Move("g3", hex_named("I3")))
    war.pass_deadline()
    assert (war.stage.battles.count(), war.where("g3")) == (0, "I4")
    assert marks() == [Conduct.ORDERS_IN_TIME]


def test_the_computer_leaves_it_alone_and_plans_around_it_once_outside_the_lock(
    transactional_db, travel, monkeypatch
):
    war = War(travel)
    Campaign.objects.update(computer_covers=True)
    choose(war, g3="march?to=I4")
    for key in ("armor", "panzer"):
        war.submit(key)
    stage, plans = war.stage, watch(monkeypatch, computer, "joint_orders")
    war.pass_deadline()
    assert [sheet.formation.key for sheet in stage.computer_sheets.all()] == ["tanks"]
    assert (plans, war.where("g3")) == ([False], "H4")


@pytest.mark.parametrize("resolved", [False, True])
@pytest.mark.parametrize(("inputs", "ends_in"), [("keep", "G4"), ("reopen", "F4")])
def test_a_rollback_keeps_the_choice_only_if_it_keeps_the_orders(war, resolved, inputs, ends_in):
    choose(war)
    stage = war.stage
    if resolved:
        war.pass_deadline()
    go_back(war, stage, inputs)
    war.pass_deadline()
    assert war.where("g3") == ends_in


def test_a_solo_game_does_not_offer_it(war):
    Campaign.objects.update(solo=True)
    assert 'name="at_deadline"' not in Tab(war, "co").open_review()
    with pytest.raises(Refused, match="no deadline"):
        submit(war, at_deadline=True)


def test_the_api_chooses_it_and_takes_it_back(war):
    caller = Caller(war, "co")
    assert caller.call("submit_at_deadline", {"revision": 5}).status_code == 409
    for _ in range(2):
        sheet = caller.json("submit_at_deadline", {"revision": 0})
        assert (sheet["at_deadline_by"], sheet["submitted_at"]) == ("co", None)
    assert caller.json("cancel_at_deadline")["at_deadline_by"] is None
    caller.json("submit_at_deadline", {"revision": 0})
    war.pass_deadline()
    sheet = caller.json("get_sheet")
    assert (sheet["at_deadline_by"], sheet["submitted_at"]) == ("co", "2027-01-06T06:00:00Z")
