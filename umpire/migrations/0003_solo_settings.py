from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("umpire", "0002_web_heartbeats")]

    operations = [
        migrations.CreateModel(
            name="SoloSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "players",
                    models.CharField(
                        choices=[
                            ("no_one", "No one"),
                            ("members", "You, and whoever holds a post in a campaign"),
                            ("anyone", "Anyone with an account"),
                        ],
                        default="no_one",
                        max_length=10,
                        verbose_name="who may start one",
                    ),
                ),
                (
                    "most_each",
                    models.PositiveSmallIntegerField(
                        default=3, verbose_name="games for each person"
                    ),
                ),
                (
                    "most_in_all",
                    models.PositiveSmallIntegerField(
                        default=100, verbose_name="games on the whole site"
                    ),
                ),
            ],
        ),
    ]
