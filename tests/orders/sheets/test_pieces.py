"""Order sheets in a war of loose pieces, which players give in moves and dice."""

import re

from campaign.models import Role
from tests.umpire.archives.campaigns import archive_of, imported
from tests.war import War
from tests.wargame.war_of_pieces import stacks, war_of_pieces
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.stacks import Regrouping, Split
from wargame.rulebook.options.theater.sea.tasks import Embark


def test_an_attack_is_foreseen_with_the_dice_of_fighters_that_would_leave_a_mixed_wing(db, travel):
    units = stacks(
        a=("germany", "army", "D2", {"Inf-Trained": 9}),
        d=("britain", "army", "C2", {"Inf-Trained": 3}),
        wing=("britain", "air", "B2", {"Fighter": 2, "Bomber-Tac": 3}),
    )
    war = War(travel, war_of_pieces() | {"units": units}, cast={"co": (Role.CO, "germany-forces")})
    sheet = war.text("co", "orders:sheet", war.stage.pk, "germany-forces")
    assert "Moves: 1" in sheet
    assert "action points" not in sheet.lower()
    assert 'class="purchases"' not in sheet

    code = re.search(r'value="([^"]+)" data-maneuver="attack" data-to="C2"', sheet)[1]
    war.draft("germany-forces", who="co", a=code)
    sheet = war.text("co", "orders:sheet", war.stage.pk, "germany-forces")
    assert re.search(r"with \d+ dice against 5,", sheet)  # three of infantry, and two of fighters


def test_an_archive_comes_back_with_troops_on_ships_that_another_sheet_split_off(db, travel):
    units = stacks(
        a=("germany", "army", "I2", {"Inf-Trained": 1}),
        ships=("japan", "fleet", "H2", {"Convoy": 2}),
        d=("britain", "army", "C2", {"Inf-Trained": 3}),
    )
    war, part = War(travel, war_of_pieces() | {"units": units}, cast={}), "japan-forces--1aa"
    split = Regrouping(splits=(Split(id=part, parent="ships", pieces=(("Convoy", 1),)),))
    sheets = {
        "japan-forces": Orders(regroupings={"japan-forces": split}),
        "germany-forces": Orders({"a": Order(Action.TASK, task=Embark(part))}),
    }
    for key, orders in sheets.items():
        war.stage.computer_sheets.create(formation=war.formation(key), lines=write_orders(orders))
    assert imported(archive_of(war), travel).stage.computer_sheets.count() == 2
