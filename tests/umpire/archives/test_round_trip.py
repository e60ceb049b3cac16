"""An archive holds the whole campaign and none of the site's secrets, and imports whole."""

import re
from typing import get_args

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError

from accounts.models import User
from api import tokens
from bench.rig.processes import ROOT
from campaign.approvals import acts
from campaign.history.timeline import turn_file, turns_of
from campaign.models import Campaign, LogEntry, Role
from campaign.refusal import Refused
from campaign.roster import appointments
from recruiting.models import Invitation
from tests.forms import fields_of
from tests.umpire.archives.campaigns import archive_of, imported, packed, storied, unpacked
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import make_webmaster, use
from tests.war import CAST, SCENARIO, SUNDAY_NIGHT
from umpire.archives import importing
from umpire.archives.format.contents import Contents
from umpire.archives.tables import CAMPAIGN, TABLES
from umpire.clock import deadlines, stages
from umpire.desk import endings
from umpire.setup.founding import found_campaign
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.schedule.week import Week

IMPORT = "/campaigns/import/"
MADE_AGAIN = {
    *("campaign.FrozenScenario", "campaign.Formation"),
    *("campaign.Campaign.frozen_scenario", "campaign.Campaign.slug", "campaign.Situation.record"),
    *("combat.Upload", "combat.Battle.verdict", "combat.Battle.played"),
}
"""From the scenario, the title, the records and the files."""
OF_THE_SITE = {
    *("accounts.User", "accounts.Ticket", "accounts.AccountEntry", "accounts.Attempt"),
    *("api.Token", "combat.Diary", "umpire.Heartbeat", "umpire.Outage"),
    *("campaign.Campaign.trouble", "campaign.Campaign.stirred", "campaign.Campaign.stirs_at"),
    *("campaign.Campaign.plans_are_stale", "orders.ComputerPlan"),
    *("campaign.Stage.sealed_in", "accounts.Submission"),
    *("campaign.Campaign.solo", "umpire.SoloSettings"),
    *("umpire.WebHeartbeat", "umpire.WebProcess", "orders.LineChange"),
    *("notices.MentionSetting", "notices.Thread"),
    *("notices.Notice", "notices.Mute", "notices.Occasion", "notices.MailServer"),
    *("notices.Webhook", "notices.Enclosure", "notices.Message"),
    *("scenarios.Draft", "scenarios.Picture", "scenarios.Step", "scenarios.Trial"),
    "scenarios.Upload",
}
PRIVATE = {
    *("recruiting.Invitation", "recruiting.Application", "campaign.Decision.arguments"),
    *("combat.Battle.server", "combat.Battle.voice"),
}
"""These can hold links, passwords, mail addresses and this site's own ids."""


@pytest.fixture
def story(db, travel):
    return storied(travel)


def test_every_model_and_field_is_archived_or_deliberately_left_out():
    """On failure, give the new field a key with a default in format/, or list it above."""
    tables, unarchived = {table.model: table for table in (CAMPAIGN, *TABLES)}, set()
    ours = (app for app in apps.get_app_configs() if (ROOT / app.name).is_dir())
    for model in (model for app in ours for model in app.get_models()):
        if model not in tables:
            unarchived.add(model._meta.label)
            continue
        kept = {"id", "campaign", *(field.name for field in tables[model].fields.values())}
        fields = (*model._meta.fields, *model._meta.many_to_many)
        unarchived |= {f"{model._meta.label}.{f.name}" for f in fields if f.name not in kept}
    assert unarchived == MADE_AGAIN | OF_THE_SITE | PRIVATE


def test_every_key_takes_all_of_its_fields_choices_and_is_documented():
    manual = (ROOT / "docs" / "archive-file.md").read_text(encoding="utf-8")
    for table in TABLES:
        (section,) = get_args(Contents.model_fields[table.name].annotation)
        line = next(line for line in manual.splitlines() if line.startswith(f"| `{table.name}`"))
        for key, field in table.fields.items():
            assert f"`{key}`" in line, table.name
            allowed = section.model_fields[key].annotation
            for choice, _ in field.choices if field.choices and key != "slot_day" else ():
                assert choice in (get_args(allowed) or list(allowed)), (table.name, key)


def test_an_imported_campaign_is_the_same_row_for_row_and_holds_no_secret_of_the_site(story):
    User.objects.update(email="someone@example.org", password="md5$salt$sesame")
    owner = story.seat("webmaster").user
    secret = tokens.make(owner, "bot", read_only=False)
    invitation = Invitation.objects.create(
        campaign=story.campaign, maker=owner, expires_at=SUNDAY_NIGHT
    )
    before = unpacked(content := archive_of(story))
    assert not re.search(f"sesame|example.org|{secret}|{invitation.token}", repr(before))
    assert [name for name, rows in before["campaign.json"].items() if not rows] == []

    copy = imported(content, story.travel)
    after = unpacked(archive_of(copy))
    was, now = before.pop("campaign.json"), after.pop("campaign.json")
    assert before == after
    # The importer's account is the oldest, so every other person's number is one higher.
    people = [
        (t.name, key) for t in TABLES for key, f in t.fields.items() if f.related_model is User
    ]
    for name, key in people:
        for row in now[name]:
            row[key] = row[key] and row[key] - 1
    changed = {
        (table.name, key)
        for table in TABLES
        for old, new in zip(was[table.name], now[table.name], strict=False)
        for key in old
        if old[key] != new[key]
    }
    assert changed == {
        ("posts", "ended_at"),
        ("stages", "paused_at"),
        ("stages", "seed"),
        ("decisions", "verdict"),
    }
    added = {t.name: more for t in TABLES if (more := len(now[t.name]) - len(was[t.name]))}
    assert added == {"posts": 1, "log": 4, "decisions": 1}
    assert (len(acts.waiting(story.campaign)), acts.waiting(copy.campaign)) == (1, [])


def test_an_imported_campaign_shows_the_same_pages_verifies_and_plays_on_alike(story, monkeypatch):
    acts.perform(story.seat("webmaster"), deadlines.Pause(), "Moving house")
    # An import draws new dice, and here they come out as the old ones.
    monkeypatch.setattr(stages, "new_seed", lambda: story.stage.seed)
    copy = imported(archive_of(story), story.travel)
    monkeypatch.undo()

    def seen(war):
        first, second = turns_of(war.campaign)
        routes = [("campaign:map",), ("campaign:overview",), ("campaign:formation", "guards")]
        routes += [("campaign:turn", 1), ("campaign:turn", 2), ("orders:plans", second.orders.pk)]
        routes += [("combat:battle", first.battles.pk, "D4"), ("combat:battles",)]
        routes += [("combat:briefing", second.battles.pk, "D4")]
        pages = (war.text(None, *route).partition("<main")[2] for route in routes)
        addresses = '(href|action|hx-get|value|data-url)="[^"]*"'
        its_own = f"{addresses}|{war.campaign.slug}|A Small War|The Same War"
        return [re.sub(its_own, "", page) for page in pages]

    assert seen(copy) == seen(story)
    strangers = {p.user for p in copy.seat(None).roster} - {copy.seat("webmaster").user}
    assert len(strangers) == len(CAST) - 1
    assert all(u.unclaimed and not (u.is_active or u.has_usable_password()) for u in strangers)
    for who, (role, key) in CAST.items():
        if who in ("co", "ally", "enemy"):
            appointments.appoint(
                copy.seat("webmaster"), story.seat(who).user, role, formation=copy.formation(key)
            )

    files = []
    for war in (story, copy):
        story.travel(war.stage.paused_at)
        acts.perform(war.seat("webmaster"), deadlines.Resume(), "Settled in")
        war.report("enemy", "red", blue={"M1A1": 3})
        war.pass_deadline()
        files.append([turn_file(war.seat(None), turn) for turn in turns_of(war.campaign)[:2]])
    assert files[0] == files[1]
    assert [verify(file).verdict for file in files[1]] == [Verdict.VERIFIED] * 2


def test_the_first_archive_ever_made_still_imports(db, travel):
    """Never make this file again: it stands for those that people have kept."""
    war = imported((ROOT / "tests/umpire/archives/format-1.zip").read_bytes(), travel)
    assert (str(war.stage), war.where("t2")) == ("Turn 2: battles", "H6")
    assert "Über die Brücke" in war.text(
        None, "combat:battle", turns_of(war.campaign)[0].battles.pk, "D4"
    )


def test_a_campaign_that_is_recruiting_or_over_arrives_as_it_was(war):
    owner = war.seat("webmaster").user
    acts.perform(war.seat("webmaster"), endings.End(winner=None), "Enough")
    over = imported(archive_of(war), war.travel)
    war.pk = found_campaign(owner, SCENARIO, title="Soon", week=Week(), public=False).pk
    recruiting = imported(archive_of(war), war.travel, "Sooner")
    for copy, kind in ((over, "over"), (recruiting, "recruiting")):
        assert (copy.stage.kind, copy.stage.paused_at) == (kind, None)
        assert appointments.sides_seen(owner, copy.campaign) == set()


def test_a_running_campaigns_archive_is_only_for_a_webmaster_who_will_never_play(war):
    umpire, url = war.seat("webmaster"), war.url("umpire:archive")
    appointments.appoint(umpire, war.seat("ally").user, Role.WEBMASTER)
    appointments.dismiss(umpire, war.seat("ally").posts[0].pk)
    assert war.client("ally").post(url).status_code == 403
    for _ in range(2):
        assert war.client("webmaster").post(url).getvalue().startswith(b"PK")
    assert LogEntry.objects.filter(text__contains="downloaded the campaign’s archive").count() == 1
    for key in ("guards", "armor"):
        with pytest.raises(Refused, match="secrets"):
            appointments.appoint(umpire, umpire.user, Role.PLAYER, formation=war.formation(key))
    acts.perform(umpire, endings.End(winner=None), "Enough")
    assert war.client("ally").post(url).getvalue().startswith(b"PK")


def test_plans_made_while_recruiting_are_kept_from_a_webmaster_who_plays(war):
    owner = war.seat("webmaster").user
    war.pk = found_campaign(owner, SCENARIO, title="Soon", week=Week(), public=False).pk
    war.enlist()
    make_webmaster(war, "co")
    war.draft("armor", a1="dig")
    assert war.client("co").post(war.url("umpire:archive")).status_code == 403


def test_conceding_to_read_the_archive_is_told_to_the_approver_and_costs_the_dice(war):
    orders = war.stage
    make_webmaster(war, "co")
    use(war, "concede", "co", side="red")
    assert war.client("co").post(war.url("umpire:archive")).getvalue().startswith(b"PK")
    request = go_back(war, orders, who="co")
    assert "although co took the archive" in request.wording
    acts.approve(war.seat("webmaster"), request.pk)
    seed = war.stage.seed
    assert (war.stage.kind, seed != orders.seed) == ("orders", True)
    war.pass_deadline()
    assert war.stage.seed == seed


def test_an_import_is_previewed_first_and_a_repeated_click_imports_once(war):
    content, client = archive_of(war), war.client("webmaster")
    people = User.objects.count()
    assert war.client("co").get(IMPORT).status_code == 403
    spoiled = packed(unpacked(content) | {"records/1.json": {}})
    answer = client.post(IMPORT, {"file": SimpleUploadedFile("war.zip", spoiled)})
    assert "records/1.json, position: is required" in answer.text

    preview = client.post(IMPORT, {"file": SimpleUploadedFile("war.zip", content)}).text
    assert "It arrives paused" in preview
    assert client.post(IMPORT, fields_of(preview) | {"title": "A Small War"}).status_code == 409
    assert (Campaign.objects.count(), User.objects.count()) == (1, people)
    landed = [client.post(IMPORT, fields_of(preview)).url for _ in range(2)]
    assert landed == ["/c/a-small-war-imported/roster/", IMPORT]
    assert Campaign.objects.count() == 2


def test_an_import_that_fails_at_its_last_step_changes_nothing(war, monkeypatch):
    content = archive_of(war)

    def fail(*_):
        raise IntegrityError

    monkeypatch.setattr(importing.downloads, "hand_over", fail)
    counts = {model: model._base_manager.count() for model in apps.get_models()}
    with pytest.raises(IntegrityError):
        imported(content, war.travel)
    assert counts == {model: model._base_manager.count() for model in counts}
