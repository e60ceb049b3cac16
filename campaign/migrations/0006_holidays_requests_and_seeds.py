import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0005_drop_hexes_and_units'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='holiday_until',
            field=models.DateTimeField(help_text='No deadline falls before it.', null=True),
        ),
        migrations.AddField(
            model_name='decision',
            name='announced_at',
            field=models.DateTimeField(help_text='When everyone was told of it.', null=True),
        ),
        migrations.AddField(
            model_name='decision',
            name='due_at',
            field=models.DateTimeField(help_text='When it goes through, unless opposed.', null=True),
        ),
        migrations.AddField(
            model_name='decision',
            name='opposed_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='stage',
            name='fixed_periods',
            field=models.JSONField(help_text="If the campaign's have changed since.", null=True),
        ),
        migrations.AddField(
            model_name='stage',
            name='sealed_in',
            field=models.CharField(blank=True, help_text='The identity of the database that drew the seed.', max_length=64),
        ),
        migrations.AddField(
            model_name='stage',
            name='skipped_deadline',
            field=models.DateTimeField(help_text='Before a holiday moved it.', null=True),
        ),
        migrations.AlterField(
            model_name='decision',
            name='verdict',
            field=models.CharField(choices=[('waiting', 'waiting'), ('done', 'done'), ('declined', 'declined'), ('withdrawn', 'withdrawn'), ('lapsed', 'lapsed')], max_length=10),
        ),
        migrations.AddIndex(
            model_name='decision',
            index=models.Index(condition=models.Q(('verdict', 'waiting')), fields=['stage'], name='waiting'),
        ),
    ]
