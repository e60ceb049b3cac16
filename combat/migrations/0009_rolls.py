import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ("combat", "0008_game_logs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="verdict",
            field=models.CharField(blank=True, help_text="A side, draw or delay, once its turn has ended.", max_length=5),
        ),
        migrations.AddField(
            model_name="battle",
            name="played",
            field=models.BooleanField(default=False, help_text="By people. It is set with the verdict."),
        ),
        migrations.CreateModel(
            name="RollCorrection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fought", models.BooleanField()),
                ("battle", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="roll_corrections", to="combat.battle")),
                ("user", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("battle", "user"), name="one_correction_each")],
            },
        ),
    ]
