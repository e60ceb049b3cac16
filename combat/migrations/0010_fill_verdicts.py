"""Give the battles of finished turns their verdicts, so that they count in service records."""

import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Stage, Battle = apps.get_model("campaign", "Stage"), apps.get_model("combat", "Battle")
    Situation = apps.get_model("campaign", "Situation")
    following = Stage.objects.filter(
        kind__in=["orders", "over"], ending="", parent__kind__in=["battles", "ruling"]
    )
    for id, kind, parent, grandparent in list(
        following.values_list("situation", "parent__kind", "parent", "parent__parent")
    ):
        situation = Situation.objects.get(pk=id)
        while situation.amends_id:
            situation = situation.amends
        decided = {
            event["hex"]: event.get("side") or ("delay" if event.get("cause") == "delayed" else "draw")
            for event in json.loads(situation.record)["events"]
            if event["what"] == "battle_decided"
        }
        settled = [each["hex"] for each in situation.inputs.get("results", ())]
        missed = [each["hex"] for each in situation.inputs.get("no_shows", ())]
        for battle in Battle.objects.filter(stage=parent if kind == "battles" else grandparent):
            both_reported = not battle.parties.filter(report=None).exists()
            battle.verdict = decided.get(battle.place, "")
            battle.played = battle.place in settled or (both_reported and battle.place not in missed)
            battle.save(update_fields=["verdict", "played"])


class Migration(migrations.Migration):

    dependencies = [("campaign", "0007_fill_holidays_requests_and_seeds"), ("combat", "0009_rolls")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
