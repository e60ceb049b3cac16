"""Migrates the site in FULDA_DATA, plays its campaign on, and prints what it found as JSON."""

import json

import django
import time_machine
from django.core.management import call_command


def play_on(travel):
    from campaign.history import timeline
    from campaign.models import Campaign
    from orders.sheets.drafting import sheets_of_side
    from tests.war import War
    from wargame.formats.turn.turn_file import adjudicate

    war = War.of(Campaign.objects.get(), travel)
    page = war.client("enemy").get(war.battle_url("combat:battle"), SERVER_NAME="localhost")
    found = {
        "stage": str(war.stage),
        "draft": list(sheets_of_side(war.seat("enemy"), war.stage)["armor"].orders.units),
        "report": "We took it." in page.text,
        "mission": bytes(war.dossier().row.attachment.upload.content).decode(),
    }
    war.pass_deadline()
    found["battles"] = [battle.place for battle in war.stage.battles.all()]
    war.pass_deadline()
    first = timeline.turn_file(war.seat("co"), timeline.turns_of(war.campaign)[0])
    return found | {"then": str(war.stage), "replayed": adjudicate(first)["next"]["turn"]}


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    with time_machine.travel("2027-01-12 12:00 +00:00", tick=False) as traveler:
        print(json.dumps(play_on(traveler.move_to)))
