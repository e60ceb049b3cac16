import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.clock


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ("campaign", "0007_fill_holidays_requests_and_seeds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("medal", models.CharField(help_text="Its id in the scenario.", max_length=50)),
                ("citation", models.TextField()),
                ("status", models.CharField(choices=[("recommended", "recommended"), ("withdrawn", "withdrawn"), ("declined", "declined"), ("awarded", "awarded"), ("revoked", "revoked")], max_length=11)),
                ("at", models.DateTimeField(default=campaign.clock.now, help_text="When its status was last set.")),
                ("reason", models.TextField(blank=True, help_text="Why it was declined or revoked.")),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="awards", to="campaign.campaign")),
                ("decided_by", models.ForeignKey(help_text="Who last set its status.", null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL)),
                ("recommended_by", models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL)),
                ("user", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="awards", to=settings.AUTH_USER_MODEL)),
            ],
            options={"ordering": ["pk"]},
        ),
    ]
