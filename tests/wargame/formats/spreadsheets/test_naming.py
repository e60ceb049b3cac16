import pytest

from wargame.formats.spreadsheets.naming import arm_for, label_for
from wargame.rulebook.forces.units import Kind


@pytest.mark.parametrize(
    ("name", "kind", "held", "arm"),
    [
        ("1st Brigade", "brigade", "M1A1", "armor"),
        ("1st Cavalry Division", "division", "M1A1", "armor"),
        ("11th ACR", "acr", "M1A1", "cavalry"),
        ("Grenadier Guards", "brigade", "Marder", "mechanized"),
        ("21st Panzer Division", "division", "Panzer III", "armor"),
        ("Picton's Division", "division", "Muskets", "infantry"),
        ("Old Guard Grenadiers", "division", "Troops", "infantry"),
        ("Scots Greys Dragoons", "brigade", "Sabres", "horse"),
        ("Scouts", "recon", "Sabres", "horse"),
        ("Royal Horse Artillery", "brigade", "Guns", "artillery"),
        ("Sappers of the Guard", "recon", "Truck", "engineer"),
    ],
)
def test_a_counter_shows_armor_only_for_armor(name, kind, held, arm):
    assert arm_for(name, Kind(kind), [held]) == arm


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("39th Guards Motor Rifle Division", "39 GMRD"),
        ("Picton's 5th Division", "5 PD"),
        ("Sappers of the Guard", "SG"),
        ("Wellington", "Wellingt"),
    ],
)
def test_a_label_is_made_from_the_words_that_matter(name, label):
    assert label_for(name) == label
