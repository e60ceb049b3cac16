from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied

from accounts.models import User
from campaign.models import Campaign, Role
from campaign.refusal import Refused
from campaign.roster import appointments
from combat.models import Diary
from notices.models import Message, Notice
from recruiting import people
from tests.api.calling import Caller
from tests.notices.stand_ins import give_addresses
from tests.umpire.solo.playing import allow, ask_to_start, own_scenario, solo_game, started
from tests.war import MONDAY
from umpire import tasks
from umpire.clock import resolution
from umpire.solo import games
from wargame.rulebook.sides import Side


def submit(game, who, key, client=None, **more):
    """Through the review page, as a browser does."""
    revision = game.stage.sheets.filter(formation__key=key).values_list("revision", flat=True)
    url = game.url("orders:review", more.pop("stage", game.stage.pk), key)
    return (client or game.client(who)).post(url, {"revision": revision.first() or 0} | more)


@pytest.mark.parametrize(
    ("players", "may"),
    [
        (None, set()),
        ("no_one", set()),
        ("members", {"webmaster", "player"}),
        ("anyone", {"webmaster", "player", "stranger"}),
    ],
)
def test_only_those_whom_the_owner_allows_start_a_game_and_at_first_no_one_does(war, players, may):
    if players:
        allow(players)
    for who in ("webmaster", "player", "stranger"):
        assert ask_to_start(who).status_code == (302 if who in may else 403)
        assert ("Play alone" in war.client(who).get("/").text) == (who in may)
    assert started() == len(may)


def test_the_owner_switches_it_on_and_off_and_a_game_that_has_begun_plays_on(war):
    owner, form = war.client("webmaster"), {"most_each": 2, "most_in_all": 5}
    assert "less than or equal to 20" in owner.post("/site/solo/", form | {"most_each": 21}).text
    owner.post("/site/solo/", form | {"players": "anyone"})
    game = solo_game("stranger", "tanks")
    owner.post("/site/solo/", form | {"players": "members"})
    assert ask_to_start("stranger").status_code == 403, "a solo game makes no one a member"
    submit(game, "stranger", "guards")
    assert game.stage.turn == 2


def test_the_limits_hold_for_each_person_and_for_the_site_and_keep_what_was_ticked(war):
    allow(most_each=1, most_in_all=2)
    ask_to_start("co")
    refused = ask_to_start("co", computer="tanks").text
    assert "You may keep 1 solo game at a time" in refused
    assert 'value="tanks" checked' in refused
    ask_to_start("xo")
    assert "as many solo games as it takes" in ask_to_start("ally").text
    assert started() == 2


def test_deleting_games_does_not_let_anyone_start_them_without_end(war, monkeypatch):
    monkeypatch.setattr(games, "STARTS", games.limits.Limit("solo games", 1, games.limits.HOUR))
    allow()
    games.delete_game(war.seat("co").user, solo_game("co").campaign)
    with pytest.raises(Refused, match="within the hour"):
        solo_game("co")


def test_a_form_that_names_no_formation_or_anothers_scenario_starts_nothing(war):
    allow()
    assert "Keep at least one" in ask_to_start("co", computer=["guards", "tanks"]).text
    for form in ({"scenario": own_scenario("xo").key}, {"side": "green"}, {"computer": "nothing"}):
        assert "Choose one of the scenarios" in ask_to_start("co", **form).text
    assert started() == 0


def test_the_last_submission_plays_the_turn_and_both_halves_of_a_double_click_get_its_report(war):
    allow()
    game = solo_game("stranger")
    game.draft("guards", who="stranger", g1="move-W")
    submit(game, "stranger", "guards")
    assert game.stage.turn == 1
    client, click = game.client("stranger"), {"csrfmiddlewaretoken": "one", "stage": game.stage.pk}
    answers = [submit(game, "stranger", "tanks", client, **click).url for _ in range(2)]
    assert answers == [game.url("campaign:turn", 1)] * 2
    assert str(game.stage) == "Turn 2: orders"
    report = game.text("stranger", "campaign:turn", 1)
    assert "Altdorf" in report
    assert "Give turn 2’s orders" in report


def test_a_game_waits_for_years_and_no_page_shows_a_deadline(war, travel):
    allow()
    game = solo_game("stranger")
    travel(MONDAY + timedelta(days=3000))
    assert not resolution.resolve_if_due(game.pk)
    game.submit("guards", who="stranger")
    pages = [("campaign:map",), ("umpire:catch-up",), ("combat:battles",), ("campaign:turn", 1)]
    pages += [("orders:current",), ("orders:review", game.stage.pk, "tanks")]
    pages += [("orders:sheet", game.stage.pk, "guards"), ("campaign:overview",)]
    for page in pages:
        text = game.text("stranger", *page)
        assert f'datetime="{game.stage.deadline.year}' not in text, page
        assert "days left" not in text, page


def test_a_whole_game_tells_no_one_and_deleting_it_leaves_no_row(war):
    def rows():
        models = (m for m in apps.get_models() if m._meta.app_label not in ("sessions", "accounts"))
        return {model: model._base_manager.count() for model in models}

    allow()
    give_addresses("stranger", "webmaster")
    item, before = own_scenario("stranger"), rows()
    game = type(war).of(games.start_game(item.draft.owner, item, Side.RED, ["tanks"]), None)
    game.draft("guards", who="stranger", g1="move-W")
    for _ in range(3):
        submit(game, "stranger", "guards")
    assert game.stage.kind == "over"
    assert (Notice.objects.count(), Message.objects.count()) == (before[Notice], before[Message])

    delete = f"/solo/{game.campaign.slug}/delete/"
    assert war.client("co").post(delete).status_code == 404
    assert war.client("stranger").post(delete).url == "/solo/"
    assert rows() == before
    tasks.resolve_campaign_early(game.pk)


def test_no_one_else_sees_or_joins_it_and_the_owner_can_only_delete_it(war):
    allow()
    game, owner = solo_game("stranger"), war.client("webmaster")
    slug, title, player = game.campaign.slug, game.campaign.title, game.seat("stranger").user
    assert title in war.client("stranger").get("/").text
    for who in ("webmaster", "co", None):
        assert title not in war.client(who).get("/").text
        assert slug not in Caller(war, who).send("get", "/api/v1/campaigns").text
        for name in ("campaign:map", "campaign:thumbnail", "recruiting:apply"):
            assert war.client(who).get(game.url(name)).status_code == (404 if who else 302)
    feed = f"/diary/{Diary.objects.create(user=player).feed_key}.ics"
    assert "VEVENT" not in war.client(None).get(feed).text
    assert not appointments.may_start_campaigns(player)
    assert war.client("stranger").get(game.url("umpire:discord")).status_code == 403

    people.deactivate(war.seat("webmaster").user, player, "Gone")
    assert title in owner.get("/site/solo/").text
    assert owner.post(f"/solo/{slug}/delete/").url == "/site/solo/"
    assert owner.post(f"/solo/{war.campaign.slug}/delete/").status_code == 404
    assert list(Campaign.objects.all()) == [war.campaign]


def test_the_owner_is_no_umpire_even_of_their_own_game(war):
    allow()
    seat = solo_game("webmaster").seat("webmaster")
    with pytest.raises(PermissionDenied):
        appointments.appoint(seat, User.objects.get(username="co"), Role.PLAYER, side="blue")
