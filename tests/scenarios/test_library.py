import json

import pytest
from django.urls import reverse

from accounts.models import User
from campaign.models import Campaign
from campaign.storage.scenario_copies import document_of
from scenarios import urls
from scenarios.library import offered_to, shipped
from scenarios.models import Draft, Picture
from scenarios.unfinished import blank
from tests.clients import Client
from tests.scenarios.authors import Author, picture
from tests.war import SCENARIO
from umpire.setup.founding import start_campaign
from wargame.formats.library import shipped_file, shipped_ids
from wargame.rulebook.schedule.week import Week

LIBRARY = "/scenarios/"
ARGUMENTS = {"option": "mud", "operation": "terrain", "formation": "armor"}
ARGUMENTS |= {"unit": "a1", "place-unit": "a1"}


def test_a_blank_map_is_made_once_however_often_the_button_is_clicked(author):
    fields = {"title": "Große Schlacht", "columns": 12, "rows": 9, "hexes": "flat", "token": "t"}
    first, second = (author.client.post(LIBRARY, fields) for _ in range(2))
    draft = Draft.objects.get(title="Große Schlacht")
    assert first.url == second.url == draft.get_absolute_url()
    assert draft.document["map"] == {"columns": 12, "rows": 9, "hexes": "flat"}


@pytest.mark.parametrize(
    ("change", "error"), [({"columns": 501}, "500"), ({"title": "a\x01b"}, "control code")]
)
def test_a_blank_map_that_the_format_forbids_is_refused(author, change, error):
    fields = {"title": "Huge", "columns": 5, "rows": 5, "hexes": "flat"} | change
    assert error in author.client.post(LIBRARY, fields).text
    assert Draft.objects.count() == 1


def test_a_copy_of_a_shipped_scenario_downloads_as_the_same_file_under_a_new_name(author):
    address = author.client.post(reverse("scenarios:copy-shipped", args=["fulda-gap"])).url
    response = author.client.get(f"{address}download/")
    names = {"id": "fulda-gap-copy", "title": "Fulda Gap 1988 (copy)"}
    assert json.loads(response.content) == shipped_file("fulda-gap") | names
    assert response["Content-Disposition"] == 'attachment; filename="fulda-gap-copy.json"'


def test_a_copy_keeps_the_picture_and_goes_its_own_way(author):
    author.do("picture", picture=picture())
    author.client.post(author.url("copy"))
    author.do("remove-picture")
    author.do("unit", unit="a1", where="A1")
    copy = Draft.objects.exclude(pk=author.pk).get()
    assert copy.current.picture_id
    assert copy.document["units"] == SCENARIO["units"]


def test_the_wizard_is_offered_only_ones_own_scenarios_that_pass_the_check(author):
    Author(blank("Half made"))
    Author(name="rival")
    assert [offer.key for offer in offered_to(author.user)] == [
        *(each.key for each in shipped()),
        author.draft.key,
    ]
    link = f"{reverse('umpire:new-campaign')}?scenario={author.draft.key}"
    assert link in author.client.get(LIBRARY).text
    assert author.client.get(link).context["forms"][0]["scenario"].value() == author.draft.key


def test_a_deleted_scenario_waits_in_the_bin_until_it_is_discarded(author):
    author.do("picture", picture=picture())
    author.client.post(author.url("discard"))
    assert author.draft.deleted_at is None

    author.client.post(author.url("delete"))
    assert author.client.get(author.url("map")).status_code == 404
    assert len(offered_to(author.user)) == len(shipped_ids())
    author.client.post(author.url("restore"))
    assert author.document == SCENARIO
    author.get("map")

    author.client.post(author.url("delete"))
    author.get("discard")
    assert Draft.objects.exists()
    author.client.post(author.url("discard"))
    assert not Draft.objects.exists()
    assert not Picture.objects.exists()


def test_editing_or_discarding_a_scenario_never_changes_a_campaign_started_from_it(author):
    offer = offered_to(author.user)[-1]
    pk = start_campaign(author.user, offer.document, title="War", week=Week(), public=False).pk
    frozen = document_of(Campaign.objects.get(pk=pk))
    author.do("terrain", paint="water", where="B4")
    author.do("remove-formation", formation="guards")
    author.fill("rules", rules__stacking_limit=9)
    author.client.post(author.url("delete"))
    author.client.post(author.url("discard"))

    campaign = Campaign.objects.get(pk=pk)
    assert document_of(campaign) == frozen
    assert (campaign.scenario.rules.stacking_limit, len(campaign.scenario.opening.units)) == (6, 12)
    assert author.client.get(campaign.get_absolute_url()).status_code == 200


def test_no_one_else_can_read_or_change_a_scenario_by_any_route(author):
    author.do("picture", picture=picture())
    arguments = ARGUMENTS | {"picture": author.draft.current.picture_id}
    routes = [
        author.url(each.name, *filter(None, [arguments.get(each.name)])) for each in urls.of_a_draft
    ]
    routes += [author.url("import-into"), author.url("import-template", "csv")]
    player = Client()
    player.force_login(User.objects.create(username="player"))
    rival, before = Author(name="rival"), Draft.objects.filter(pk=author.pk).values().get()
    fields = {"version": before["version"], "paint": "water", "brush": "0", "where": "A1"}

    for url in routes:
        for client, refusal in ((rival.client, 404), (player, 403), (Client(), 302)):
            answers = [client.get(url), client.post(url, fields)]
            assert {answer.status_code for answer in answers} - {405} == {refusal}, url
            assert all("sign-in" in a.url for a in answers if a.status_code == 302), url
    assert Draft.objects.filter(pk=author.pk).values().get() == before
    assert author.url("map") not in rival.client.get(LIBRARY).text
    assert player.get(LIBRARY).status_code == 403
    assert player.post(reverse("scenarios:copy-shipped", args=["fulda-gap"])).status_code == 403
    assert Draft.objects.count() == 2
