from django.apps.registry import Apps
from django.db import migrations


def close(apps: Apps, schema_editor: object) -> None:
    """An appointment used to leave the appointee's application pending."""
    posts = apps.get_model("campaign", "Post").objects.exclude(side="")
    for application in apps.get_model("recruiting", "Application").objects.filter(answer="pending"):
        own = posts.filter(campaign=application.campaign_id, user=application.user_id)
        since = own.filter(began_at__gt=application.at)
        on_the_side = own.filter(began_at__lte=application.at).exclude(ended_at__lte=application.at)
        if on_the_side.exists():
            since = since.filter(formation=application.formation_id)
        if since.exists():
            application.answer = "accepted"
            application.save(update_fields=["answer"])


class Migration(migrations.Migration):
    dependencies = [("recruiting", "0001_invitations_and_applications")]

    operations = [migrations.RunPython(close, migrations.RunPython.noop)]
