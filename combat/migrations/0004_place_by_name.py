from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    hexes = apps.get_model("campaign", "Hex").objects.filter(pk=models.OuterRef("place_id"))
    names = models.Subquery(hexes.values("name"))
    apps.get_model("combat", "Battle").objects.update(place_name=names)


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_set_up_files")]

    operations = [
        migrations.AddField("battle", "place_name", models.CharField(max_length=50, default="")),
        migrations.RunPython(copy_names),
        migrations.RemoveConstraint("battle", "one_battle_per_hex"),
        migrations.RemoveField("battle", "place"),
        migrations.RemoveField("battle", "units"),
        migrations.RenameField("battle", "place_name", "place"),
        migrations.AlterField(
            "battle", "place", models.CharField(max_length=50, help_text="The name of its hex.")
        ),
        migrations.AddConstraint(
            "battle", models.UniqueConstraint(fields=("stage", "place"), name="one_battle_per_hex")
        ),
    ]
