from django.db import migrations


class Migration(migrations.Migration):
    """The frozen scenario holds all that these rows did."""

    dependencies = [("campaign", "0004_open_stages"), ("combat", "0004_place_by_name")]

    operations = [migrations.DeleteModel("Hex"), migrations.DeleteModel("Unit")]
