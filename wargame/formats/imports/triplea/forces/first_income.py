"""A player who collects income before its first purchase begins with that income."""

from contextlib import suppress

from wargame.formats.faults import BadFile
from wargame.formats.imports.triplea.files.tags import key_of
from wargame.formats.imports.triplea.forces.formations import RICHEST
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.table import Table

INCOME, PURCHASE = key_of("endTurn"), key_of("purchase")


def pay_first_income(setup: Setup, document: Json) -> None:
    """Fulda pays at the end of a turn, which would leave such a player nothing for the first."""
    first: dict[str | None, str] = {}
    for step in setup.game.root.seek("gamePlay/sequence/step"):
        if (delegate := key_of(step.peek("delegate"))) in (INCOME, PURCHASE):
            first.setdefault(setup.game.players.find(step.peek("player")), delegate)
    early = [setup.ids[player] for player in setup.sides.of if first.get(player) == INCOME]
    if not early:
        return
    with suppress(BadFile):  # The check that follows every import names the fault.
        scenario = read_scenario(document)
        table, nations = Table(scenario.rules, scenario.opening), nations_in(scenario.rules)
        incomes = [option.income(table) for option in scenario.rules.options_of(OptionHooks)]
        paid = {nations.by_id[id].government for id in early}
        for each in (each for each in document["formations"] if each["id"] in paid):
            income = sum(points.get(each["id"], 0) for points in incomes)
            each["logistics"] = min(each["logistics"] + max(income, 0), RICHEST)
        setup.game.notes.append("Income comes before purchases, so the treasuries begin with it.")
