from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_fill_holidays_requests_and_seeds")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="solo",
            field=models.BooleanField(
                default=False,
                help_text="One person's game against the computer, with no webmaster.",
            ),
        ),
    ]
