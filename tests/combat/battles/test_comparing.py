"""What the list of battles says is at stake."""

from combat.battles.comparing import stakes_of, warnings_of


def test_only_battles_that_share_a_unit_warn_of_each_other(war):
    war.submit("guards", g1="move-W", g2="move-W")
    war.submit("armor", a1="move-SE")
    war.pass_deadline()
    battles = {place: war.dossier("co", place) for place in ("D2", "D4", "E5")}
    assert [len(warnings_of(each)) for each in battles.values()] == [0, 1, 1]
    assert all(warnings_of(each) == stakes_of(each).warnings for each in battles.values())
    assert "Unit A1 also fights in E5 (near Altdorf)." in war.text("co", "combat:battles")
