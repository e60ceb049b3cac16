from django.db import migrations, models

HELP = "Until they submit an order, or skip the guide."


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_submission")]

    # The accounts that a site already has are not new, and so get no guide.
    operations = [
        migrations.AddField(
            model_name="user",
            name="needs_guide",
            field=models.BooleanField(default=False, editable=False, help_text=HELP),
        ),
        migrations.AlterField(
            model_name="user",
            name="needs_guide",
            field=models.BooleanField(default=True, editable=False, help_text=HELP),
        ),
    ]
