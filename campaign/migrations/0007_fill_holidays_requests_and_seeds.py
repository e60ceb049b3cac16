from datetime import datetime

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F

from campaign.storage.database_identity import database_identity

OUTLIVED_THEIR_STAGE = (
    *("appoint", "dismiss", "swap", "warn", "drop", "invite", "revoke-invitation"),
    *("accept-application", "decline-application", "battle-settings", "lengthen", "options"),
)


def close_lapsed_requests(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They lapsed unrecorded. Some kinds now outlive their stage, and must not come back."""
    requests = apps.get_model("campaign", "Decision").objects.filter(verdict="waiting")
    past = requests.exclude(stage=F("stage__campaign__stage")).exclude(act__in=OUTLIVED_THEIR_STAGE)
    for request in past.select_related("stage__campaign__stage"):
        current = request.stage.campaign.stage
        same_battles = current.kind == "ruling" and current.parent_id == request.stage_id
        if not (request.act == "ruling" and same_battles):
            request.verdict = "lapsed"
            request.save(update_fields=["verdict"])


def note_holidays(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    skips = apps.get_model("campaign", "Decision").objects.filter(act="skip-week", verdict="done")
    for skip in skips.select_related("stage__campaign__stage").order_by("pk"):
        campaign, until = skip.stage.campaign, skip.arguments.get("to")
        if until and (deadline := campaign.stage.deadline):
            campaign.holiday_until = datetime.fromisoformat(until)
            if campaign.holiday_until <= deadline:
                campaign.save(update_fields=["holiday_until"])


def keep_the_dice(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An upgrade changes no seed, unless it is of a backup that has just been restored."""
    database = schema_editor.connection
    if database.vendor == "sqlite":
        # A file's identity is 0 unless it was restored.
        apps.get_model("campaign", "Stage").objects.update(sealed_in="0")
        return
    # Only a restore writes a stage no later than the record of the first migration.
    schema_editor.execute(
        "UPDATE campaign_stage SET sealed_in = %s "
        "WHERE age(xmin) < (SELECT age(xmin) FROM django_migrations ORDER BY id LIMIT 1)",
        [database_identity(database)],
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0006_holidays_requests_and_seeds")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (close_lapsed_requests, note_holidays, keep_the_dice)
    ]
