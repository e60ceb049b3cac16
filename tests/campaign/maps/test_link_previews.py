"""What a link unfolds with, for a chat program that fetches it signed out."""

import re
from html import unescape
from io import BytesIO
from threading import Semaphore

import pytest
from django.urls import reverse
from PIL import Image

from campaign.maps import drawing
from campaign.models import Campaign
from tests.fulda.test_fog import scenario
from tests.routes import READERS, addresses
from tests.umpire.correcting import edit
from tests.war import War
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.state.edits import Move

TITLE = 'Operation "Sickle" <b>'


def preview(war, url, who=None):
    page = war.client(who).get(url, follow=True).text
    return {
        name: unescape(text) for name, text in re.findall(r'"og:(\w+)" content="([^"]*)">', page)
    }


def picture(war, url, who=None):
    response = war.client(who).get(preview(war, url, who)["image"])
    assert (response.status_code, response["Content-Type"]) == (200, "image/png")
    return response.content


@pytest.fixture
def public(war):
    Campaign.objects.update(public=True, title=TITLE)
    return war


def test_a_public_campaign_unfolds_with_its_title_and_its_map(public):
    Campaign.objects.update(title=(title := f"{TITLE}, really drawn"))
    url = public.url("campaign:map")
    shown = preview(public, url)
    assert (shown["title"], str(public.stage) in shown["description"]) == (title, True)
    assert shown["image"].startswith("http://testserver/")
    assert Image.open(BytesIO(picture(public, url))).width >= 600


def test_a_report_and_a_battle_unfold_as_themselves_and_keep_their_maps(public, quick_pictures):
    public.to_battle()
    battle, report = public.dossier("co"), public.url("campaign:turn", 1)
    during = picture(public, battle.url)
    assert preview(public, battle.url)["title"] == f"{battle} · {TITLE}"
    assert preview(public, report)["title"] == f"Turn 1 report · {TITLE}"
    assert picture(public, report) == during
    public.pass_deadline()
    after = picture(public, public.url("campaign:map"))
    public.pass_deadline()
    assert (picture(public, battle.url), picture(public, report)) == (during, after)
    assert during != after


def test_the_pictures_address_changes_with_an_edit(public):
    before = preview(public, public.url("campaign:map"))["image"]
    edit(public, Move("g3", hex_named("H1")))
    assert preview(public, public.url("campaign:map"))["image"] != before


def test_under_fog_even_a_commander_is_given_the_spectators_picture(db, travel, quick_pictures):
    war = War(travel, scenario(), public=True)
    url = war.url("campaign:map")
    [shown] = {picture(war, url, who) for who in (None, "co", "enemy", "webmaster")}
    download = war.url("campaign:picture", war.stage.pk) + "?moves"
    spectators, own = (war.client(who).get(download).content for who in (None, "co"))
    assert spectators.partition(b"'size'")[0] == shown.partition(b"'size'")[0]
    assert own.partition(b"'size'")[0] != shown.partition(b"'size'")[0]


def test_a_private_campaign_gives_nothing_away(war):
    Campaign.objects.update(public=False, title="Operation Sickle")
    war.to_battle()
    for name, url in addresses(war).items():
        if name in READERS:
            page = war.client(None).get(url, follow=True).text
            assert not re.search("Sickle|og:image|og:description", page), url
    assert preview(war, war.url("campaign:map"), "co") == {"title": "Fulda"}


@pytest.mark.parametrize("is_public", [True, False])
def test_an_invitation_unfolds_only_with_a_public_campaign(war, is_public):
    Campaign.objects.update(public=is_public, title="Operation Sickle")
    addresses(war)
    url = reverse("recruiting:join", args=[war.campaign.invitations.get().token])
    head, _, body = war.client(None).get(url).text.partition("</head>")
    assert ("Sickle" in head, "og:image" in head, "Sickle" in body) == (is_public, is_public, True)


def test_a_site_that_is_busy_drawing_says_to_ask_again(public, monkeypatch):
    Campaign.objects.update(title="Never drawn before")
    monkeypatch.setattr(drawing, "_downloads", Semaphore(0))
    response = public.client(None).get(public.url("campaign:preview", public.stage.pk))
    assert (response.status_code, response["Retry-After"]) == (429, "5")
