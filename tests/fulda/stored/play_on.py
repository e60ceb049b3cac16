"""Migrates the stored site that the variables name, uses it, and fails if anything is amiss."""

import json
import sys
from pathlib import Path

import django
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client


def every_row():
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [column[0] for column in cursor.description]
            found[table] = columns, cursor.fetchall()
    return found


def without_hexes_and_units(tables):
    """The frozen scenario has them all, and a battle has its hex's name in place of a key."""
    if "campaign_hex" in tables:
        columns, rows = tables.pop("campaign_hex")
        names = {row[columns.index("id")]: row[columns.index("name")] for row in rows}
        del tables["campaign_unit"], tables["combat_battle_units"]
        columns, rows = tables["combat_battle"]
        at = columns.index("place_id")
        columns[at] = "place"
        rows[:] = [(*row[:at], names[row[at]], *row[at + 1 :]) for row in rows]
    return tables


def migrate_whole():
    """A migration that reshapes a table on purpose must say here where its values went."""
    before = without_hexes_and_units(every_row())
    call_command("migrate", verbosity=0)
    after = every_row()
    for table, (columns, rows) in before.items():
        places = [after[table][0].index(column) for column in columns]
        kept = [tuple(row[place] for place in places) for row in after[table][1]]
        assert not [row for row in rows if row not in kept], table


def text_of(client, url):
    response = client.get(url, follow=True)
    assert response.status_code == 200, url
    return response.text


def keys_still_open(keys):
    visitor, returning = Client(), Client()
    returning.cookies["sessionid"] = keys["session"]
    bot = Client(headers={"Authorization": f"Bearer {keys['api_token']}"})
    assert visitor.login(username="co", password=keys["password"])
    assert "Europe/Berlin" in text_of(returning, "/accounts/profile/")
    assert json.loads(text_of(bot, "/api/v1/me"))["username"] == "co"
    assert "A Small War" in text_of(Client(), f"/diary/{keys['feed']}.ics")
    assert "The Panzer" in text_of(Client(), keys["invitation"])
    for link in (keys["reset"], keys["unsubscribe"]):
        assert "<form" in text_of(Client(), link)


def the_scenario_is_still_in_the_making():
    from scenarios import drafts
    from scenarios.models import Draft

    draft, author = Draft.objects.get(), Client()
    author.force_login(draft.owner)
    assert "Neustadt" in text_of(author, f"/scenarios/{draft.pk}/")
    assert author.get(f"/scenarios/{draft.pk}/picture/{draft.current.picture_id}/").content
    assert "Neustadt" not in json.dumps(drafts.travel(draft, -1).document)


def campaigns_play_on(travel):
    from campaign.approvals import acts
    from campaign.models import Campaign
    from tests.fulda.stored.campaigns import foggy_plays_on, small_plays_on
    from tests.war import War

    small, foggy = (War.of(campaign, travel) for campaign in Campaign.objects.order_by("pk"))
    assert "I know the ground." in small.text("webmaster", "recruiting:applications")
    assert "10.0.0.1 sesame" in text_of(small.client("co"), small.battle_url("combat:schedule"))
    assert [each.act for each in acts.waiting(small.campaign)] == ["resolve-now"]
    small_plays_on(small)
    foggy_plays_on(foggy)


if __name__ == "__main__":
    keys = json.loads(Path(sys.argv[1]).read_text())
    django.setup()
    settings.ALLOWED_HOSTS.append("testserver")
    migrate_whole()
    with time_machine.travel(keys["now"], tick=False) as traveler:
        keys_still_open(keys)
        the_scenario_is_still_in_the_making()
        campaigns_play_on(traveler.move_to)
