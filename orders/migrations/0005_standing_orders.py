import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("orders", "0004_line_changes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="ordersheet",
            name="standing",
            field=models.JSONField(
                default=dict, help_text="By unit. `lines` has this turn's part."
            ),
        ),
        migrations.AddField(
            model_name="ordersheet",
            name="at_deadline_by",
            field=models.ForeignKey(
                help_text="Who chose to have it submitted at the deadline.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
