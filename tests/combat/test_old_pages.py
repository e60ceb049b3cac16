"""No page of a battle overwrites what was done after it was opened."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign import clock
from campaign.approvals import acts
from campaign.models import Decision
from campaign.refusal import Refused
from combat.battles import picking, weeks
from combat.missions import building
from combat.models import Diary, Mission, Ruling
from combat.reports import reporting
from combat.scheduling import arrangements, claims, seating
from tests.combat.arranging import FRIDAY, SATURDAY, agree, offer, told
from tests.combat.fronts import settle
from tests.combat.mission_files import attach, shelve
from tests.combat.tabs import Tab, use_mine
from tests.umpire.webmasters import log, make_webmaster
from tests.war import T80
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

HOUR = timedelta(hours=1)
RULING = {"winner": "red", "reason": "I watched it"}


@pytest.fixture
def war(war):
    war.to_battle()
    return war


def tab(war, who, view):
    return Tab(war, who, war.battle_url(view))


def claim(war, words="They never came"):
    claims.claim(war.dossier("co"), words, arrived=clock.now())


def after_the_agreed_time(war):
    war.give_a_mission()
    agree(war)
    war.travel(SATURDAY + HOUR)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda war: war.report("co", "blue"),
        lambda war: war.report("enemy", "blue", red={T80: 1}),
        lambda war: reporting.accept_report(
            war.dossier("co"), war.dossier().reports[Side.BLUE].pk, arrived=clock.now()
        ),
    ],
)
def test_a_ruling_form_opened_before_a_report_changed_rules_only_once_told_to(war, meanwhile):
    war.report("co", "red")
    war.report("enemy", "blue")
    stale = tab(war, "webmaster", "umpire:ruling")
    meanwhile(war)
    assert "changed after its form was opened" in stale.press("Make the ruling", RULING)
    stale.press("Make the ruling")
    assert not Ruling.objects.exists()
    stale.press("Make the ruling", stale.box("evidence"))
    assert war.dossier().ruling.reason == "I watched it"


def test_a_ruling_form_opened_before_the_sides_agreed_to_auto_resolve_does_not_rule(war):
    stale = tab(war, "webmaster", "umpire:ruling")
    for who in ("co", "enemy"):
        picking.waive(war.dossier(who), waives=True)
    assert "agreed to have it auto-resolved" in stale.press("Make the ruling", RULING)
    assert not Ruling.objects.exists()


def test_a_ruling_form_opened_before_the_forces_changed_can_still_be_sent(war):
    attach(war, b"old")
    stale = tab(war, "webmaster", "umpire:ruling")
    attach(war, b"new", reason="No bridge")
    stale.press("Make the ruling", RULING)
    assert not Ruling.objects.exists()
    assert "Your ruling is made" in stale.press("Make the ruling", stale.box("evidence"))


def test_replacing_a_ruling_is_a_correction_that_shows_it_and_is_announced(war):
    war.report("co", "red")
    war.rule(Unplayed(Side.BLUE), wrong=["red"])
    form = tab(war, "webmaster", "umpire:ruling")
    assert "The ruling in force, by webmaster" in form.text
    assert "webmaster’s is in force" in form.press("Correct", winner="draw", reason="A slip")
    assert Ruling.objects.count() == 1
    page = form.press("Correct", form.box("replaces"))
    assert "Corrected ruling by webmaster" in page
    assert "West did not show" in page.partition("1 earlier ruling")[2]
    assert war.dossier().ruling.wrong == ["red"]
    assert "It replaces webmaster’s, which said: The battle is auto-resolved" in log(war)[0]
    assert told("enemy", "Corrected ruling on the Battle of Altdorf") == 1


def test_a_correction_does_not_replace_a_later_correction(war):
    war.rule(Result(Side.RED))
    stale = tab(war, "webmaster", "umpire:ruling")
    war.rule(Result(Side.BLUE))
    stale.press("Correct", stale.box("replaces"), winner="draw", reason="A slip")
    stale.press("Correct")
    assert war.dossier().ruling.result.winner is Side.BLUE


def approve(war):
    acts.approve(war.seat("webmaster"), Decision.objects.get(verdict="waiting").pk)


def test_a_ruling_that_waited_for_approval_does_not_overturn_a_later_agreement(war):
    make_webmaster(war, "co")
    tab(war, "co", "umpire:ruling").press("Make the ruling", RULING)
    for who in ("co", "enemy"):
        war.report(who, "blue")
    with pytest.raises(Refused, match="changed after"):
        approve(war)


def test_settings_that_waited_for_approval_do_not_undo_later_ones(war):
    make_webmaster(war, "co")
    weeks.change_settings(war.seat("co"), cap=None, slot_day=None, slot_time=None, minutes=60)
    settle(war, cap=2)
    with pytest.raises(Refused, match="have changed"):
        approve(war)


def test_requests_stored_by_the_earlier_release_can_still_be_approved(war):
    make_webmaster(war, "co")
    war.rule(Result(Side.BLUE))
    here = {"stage_id": war.stage.pk, "place": "D4"}
    ruled = {"seen": [1, war.dossier().ruling.pk], "outcome": None, "no_show": None, "wrong": []}
    stored = {
        "battle-settings": (
            {"cap": None, "slot_day": None, "slot_time": None, "minutes": 60},
            "have battles played as follows. Live battles: no cap. Standing slot: none. "
            "Time limit: 60 minutes",
        ),
        "ruling": (here | ruled, "rule on the Battle of Altdorf (D4). The battle is auto-resolved"),
    }
    for act, (arguments, wording) in stored.items():
        asked = {"act": act, "arguments": arguments, "wording": wording, "verdict": "waiting"}
        Decision.objects.create(stage=war.stage, author=war.seat("co").user, **asked)
        approve(war)
    assert (war.dossier().week.minutes, war.dossier().result) == (60, Unplayed())
    assert building.AssignBuilder.model_validate(here | {"builder": None}).was is None


def test_saving_a_voice_link_keeps_the_server_that_the_enemy_just_saved(war):
    red, blue = (tab(war, who, "combat:schedule") for who in ("co", "enemy"))
    blue.press("Save", server="10.0.0.1")
    red.press("Save", voice="discord.gg/x")
    assert (war.dossier().row.server, war.dossier().row.voice) == ("10.0.0.1", "discord.gg/x")


@pytest.mark.parametrize(
    ("who", "url", "button", "field", "values", "stored"),
    [
        (
            "co",
            lambda war: war.battle_url("combat:schedule"),
            "Save",
            "server",
            lambda war: ["first", "second"],
            lambda war: war.dossier().row.server,
        ),
        (
            "co",
            lambda war: war.dossier().url,
            "Save",
            "player",
            lambda war: [war.seat(who).user.pk for who in ("player", "xo")],
            lambda war: war.dossier().parties[Side.RED].leader_id,
        ),
        (
            "webmaster",
            lambda war: war.battle_url("combat:mission"),
            "Assign",
            "builder",
            lambda war: [war.seat(who).user.pk for who in ("player", "xo")],
            lambda war: war.dossier().row.builder_id,
        ),
        (
            "webmaster",
            lambda war: war.url("umpire:battle-settings"),
            "Save",
            "minutes",
            lambda war: [60, 45],
            lambda war: weeks.settings_of(war.campaign).minutes,
        ),
        (
            "webmaster",
            lambda war: war.url("combat:library-edit", shelve(war).pk),
            "Save the mission",
            "title",
            lambda war: ["Hill", "Dale"],
            lambda war: Mission.objects.get().title,
        ),
        (
            "co",
            lambda war: reverse("diary:availability"),
            "Save",
            "zone",
            lambda war: ["Europe/Berlin", "Asia/Tokyo"],
            lambda war: Diary.objects.get().zone,
        ),
    ],
    ids=["venue", "leader", "builder", "settings", "library", "diary"],
)
def test_an_old_form_changes_a_newer_value_only_by_choice(
    war, who, url, button, field, values, stored
):
    address, (theirs, mine) = url(war), values(war)
    first, untouched, second = (Tab(war, who, address) for _ in range(3))
    first.press(button, {field: theirs})
    untouched.press(button)
    assert "Keep what is saved now" in second.press(button, {field: mine})
    second.press(button)
    assert stored(war) == theirs
    second.press(button, use_mine(second.html))
    assert stored(war) == mine


def test_old_forces_keep_a_count_that_another_webmaster_changed(war):
    first, second = (tab(war, "webmaster", "combat:forces") for _ in range(2))
    first.press("Save", {"red-T80": 15}, reason="Lag")
    assert "changed after you opened" in second.press("Save", {"blue-M1A1": 7}, reason="Lag")
    second.press("Save")
    forces = war.dossier().forces
    assert (forces[Side.RED].fielded["T80"], forces[Side.BLUE].fielded["M1A1"]) == (15, 7)


def test_an_old_page_sets_aside_no_report_that_it_did_not_show(war):
    attach(war)
    stale = tab(war, "webmaster", "combat:mission")
    war.report("co", "red")
    page = stale.press("Replace", file=SimpleUploadedFile("b.sce", b"2"), reason="No bridge")
    assert "a report was filed after you opened this form" in page
    assert list(war.dossier().reports) == [Side.RED]


def test_an_old_library_page_neither_replaces_nor_removes_a_newer_file(war):
    url = war.url("combat:library-edit", shelve(war).pk)
    first, second, third = (Tab(war, "webmaster", url) for _ in range(3))
    first.press("Save", file=SimpleUploadedFile("new.sce", b"new"))
    assert "new.sce was put here" in second.press("Save", file=SimpleUploadedFile("a.sce", b"a"))
    assert "was edited after" in third.press("Remove")
    assert Mission.objects.get().filename == "new.sce"
    second.press("Save", file=SimpleUploadedFile("a.sce", b"a"))
    assert Mission.objects.get().filename == "a.sce"


def test_an_old_diary_changes_only_the_hours_that_its_user_changed(war):
    url, zone = reverse("diary:availability"), "Europe/Berlin"
    Tab(war, "co", url).press("Save", hours=[1, 2], zone=zone)
    first, second = Tab(war, "co", url), Tab(war, "co", url)
    first.press("Save", hours=[2, 3])
    second.press("Save", hours=[1, 4])
    assert Diary.objects.get().hours == [3, 4]


def test_agreeing_to_a_withdrawn_offer_to_auto_resolve_makes_no_new_offer(war):
    picking.waive(war.dossier("co"), waives=True)
    stale = tab(war, "enemy", "combat:battle")
    picking.waive(war.dossier("co"), waives=False)
    assert told("enemy", "co has withdrawn the offer to have it auto-resolved") == 1
    assert "their offer was withdrawn" in stale.press("Agree to auto-resolve")
    assert not any(party.waived_at for party in war.dossier().parties.values())


def test_agreeing_to_auto_resolve_twice_says_so_twice(war):
    picking.waive(war.dossier("co"), waives=True)
    for each in [tab(war, "enemy", "combat:battle") for _ in range(2)]:
        assert "The battle will be auto-resolved" in each.press("Agree to auto-resolve")


@pytest.mark.parametrize(
    ("who", "button", "typed"),
    [
        ("co", "Withdraw the proposal", {}),
        ("co", "Propose these", {"time0": (FRIDAY + HOUR).isoformat()}),
        ("enemy", "Keep the agreed time", {}),
    ],
)
def test_an_old_schedule_does_not_drop_times_that_it_never_showed(war, who, button, typed):
    agree(war)
    offer(war, "co", FRIDAY)
    stale = tab(war, who, "combat:schedule")
    offer(war, "deputy", SATURDAY + HOUR)
    assert "the times changed" in stale.press(button, typed)
    assert arrangements.offered(war.dossier().parties[Side.RED]) == [SATURDAY + HOUR]


def test_removing_a_player_does_not_remove_whoever_took_the_seat_since(war):
    seating.take(war.dossier("player"), "Reserve")
    stale = tab(war, "co", "combat:schedule")
    seating.vacate(war.dossier("player"), "Reserve")
    seating.take(war.dossier("xo"), "Reserve")
    assert "the seats changed" in stale.press("Remove")
    assert war.dossier("xo").own_seat


def test_an_old_page_does_not_give_up_a_claim_that_was_contested_since(war):
    after_the_agreed_time(war)
    claim(war)
    stale = tab(war, "co", "combat:schedule")
    claims.contest(war.dossier("enemy"), "We did", arrived=clock.now())
    assert "the claims changed" in stale.press("Withdraw your claim")
    assert war.dossier().parties[Side.RED].claim


def test_an_amendment_keeps_what_a_comrade_amended_meanwhile(war):
    war.report("co", "red", red={T80: 1})
    first, second, third = (tab(war, who, "combat:report") for who in ("deputy", "co", "co"))
    first.press("File the report", narrative="At dawn.")
    second.press("File the report", {f"red-{T80}": 2})
    assert "Keep what is saved now" in third.press("File the report", {f"red-{T80}": 3})
    report = war.dossier().reports[Side.RED]
    assert (report.narrative, report.result.losses[Side.RED]) == ("At dawn.", {T80: 2})


def test_a_first_report_takes_no_figure_from_an_enemy_report_that_it_never_showed(war):
    stale = tab(war, "co", "combat:report")
    war.report("enemy", "blue", red={T80: 9})
    stale.press("File the report", winner="red")
    assert not war.dossier().reports[Side.RED].result.losses.get(Side.RED)


def test_replacing_a_comrades_report_does_not_cover_one_filed_after_that(war):
    stale = tab(war, "co", "combat:report")
    war.report("deputy", "red")
    stale.press("File the report", winner="draw")
    war.report("deputy", "blue")
    assert "was not filed" in stale.press("Replace deputy’s report")
    assert "report is filed" in stale.press("Replace deputy’s report")


def test_an_amendment_does_not_bring_back_a_withdrawn_report_unasked(war):
    war.report("co", "red")
    stale = tab(war, "co", "combat:report")
    reporting.withdraw_report(war.dossier("deputy"), arrived=clock.now())
    assert "was withdrawn after" in stale.press("File the report", narrative="More")
    assert not war.dossier().reports
    stale.press("File mine as a new report")
    assert war.dossier().reports[Side.RED].narrative == "More"


@pytest.mark.parametrize(
    ("first", "button", "meanwhile"),
    [
        ("enemy", "Confirm their report", "deputy"),
        ("enemy", "It was not played", "enemy"),
        ("co", "Withdraw it", "deputy"),
    ],
)
def test_an_old_summary_does_not_answer_reports_that_it_never_showed(war, first, button, meanwhile):
    war.report(first, "blue")
    stale = tab(war, "co", "combat:battle")
    war.report(meanwhile, "red")
    before = war.dossier().reports
    assert "the reports changed" in stale.press(button)
    assert war.dossier().reports == before
    assert not war.dossier().parties[Side.RED].says_unplayed
