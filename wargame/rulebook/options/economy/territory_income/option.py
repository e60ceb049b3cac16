"""A side earns production units (PU) from the territory, industry and resources that it holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.territory_income import seas
from wargame.rulebook.options.economy.territory_income.numbers import (
    Claims,
    IncomeNumbers,
    treasuries,
)
from wargame.rulebook.options.theater.nations.option import Nations, nations_in
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, logistics

BLOCKADED, DEPOT_LOST = "territory_income.blockaded", "territory_income.depot_lost"
BLOCKADE = "blockade"


@dataclass(frozen=True)
class TerritoryIncome(IncomeNumbers):
    name = "territory_income"
    title = "Income from territory"
    summary = "A side earns logistics points from the towns, industry and resources that it holds."
    letter = "TI"
    State = Claims
    state_from_play = True
    words = {
        "territory_income.income": (
            "{formation} gained {points}, its share of what its side's territory, "
            "industry and resources earn"
        ),
        seas.CLAIMED: "{nation} took command of {hex}",
        BLOCKADED: "{formation} earned {number} PU less, because its coasts were blockaded",
        DEPOT_LOST: "The depot in {hex} was captured, and destroyed",
    }
    visible_events = (seas.CLAIMED, DEPOT_LOST)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        nations = rules.option(Nations)
        if self.by_nation and not nations:
            yield "by_nation needs the option nations"
        if self.sea_zones and not treasuries(rules, by_nation=self.by_nation):
            yield "sea zones earn only for nations, so sea_zones needs by_nation"
        for zone in self.sea_zones:
            if zone not in position.board.water or seas.zone_of(rules, position, zone) != zone:
                yield f"{zone} is in sea_zones, and is neither a sea zone nor the station of one"
        for zone, id in self.sea_owners.items():
            if zone not in self.sea_zones:
                yield f"{zone} has an owner, and is not in sea_zones"
            if not (nations and id in nations.by_id):
                yield f"{zone} belongs to {id!r}, which is no nation's id"
        for owner in sorted(position.state(Claims).seas.keys() - rules.governments):
            yield f"{owner!r} has sea zones, and is no government's id"
        for item in sorted({*self.warships, *self.blockade} - rules.equipment.keys()):
            yield f"the type of ship {item} is not on the price list"

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(battles.declare_attacks, self._destroy_depots)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.pay_income, self._destroy_depots, self._reckon_at_sea)

    def earned(self, table: Table) -> Mapping[str, Counter[str]]:
        """TI1, in PU, by government or else by side, and then by what earns them."""
        rules, earned = table.rules, defaultdict[str, Counter[str]](Counter)
        nations = treasuries(rules, by_nation=self.by_nation)
        drawn = {e.hex for e in table.events if e.what is What.BATTLE_DECIDED and not e.side}
        lost = {place: -pu for place, pu in seas.blockaded(self, rules, table).items()}
        for what, each in (*self.earnings(rules, table).items(), (BLOCKADE, lost)):
            for place, pu in each.items():
                payee = nations.payee(table, place) if nations else table.control.get(place)
                if payee and place not in drawn:  # TI2
                    earned[payee][what] += pu
        if nations and self.sea_zones:
            disputed = seas.contested(self, rules, table)
            for zone, owner in seas.owners(self, rules, table).items():
                earned[owner]["sea zones"] += self.sea_zones.get(zone, 0) * (zone not in disputed)
        return earned

    def income(self, table: Table) -> Mapping[str, int]:
        points = {id: pu.total() * self.points_per_pu for id, pu in self.earned(table).items()}
        if nations := treasuries(table.rules, by_nation=self.by_nation):
            return {id: points.get(id, 0) for id in nations.governing(table)}
        return {id: n for s in Side for id, n in _shares(table, s, points.get(s, 0)).items()}

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Place):
            yield from self._about_place(rules, position, about)
        elif isinstance(about, Formation) and not about.secret:
            by_nation = bool(treasuries(rules, by_nation=self.by_nation))
            if by_nation != (about.id in rules.governments):
                return
            table = Table(rules, position)
            earned = _itemized(self.earned(table)[about.id if by_nation else about.side])
            text = f"{self.income(table).get(about.id, 0):,} points a turn, "
            text += f"{'from' if by_nation else 'its share of'} {earned or 'nothing'}"
            yield Fact("Income from territory", text, "TI3" if by_nation else "TI1")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        earnings, lost = self.earnings(rules, position), seas.blockaded(self, rules, position)
        listed = {*self.territory, *earnings["industry"], *self.resources, *self.depots, *lost}
        for place in sorted(listed):
            pu = sum(each.get(place, 0) for each in earnings.values())
            if cut := lost.get(place):
                yield Mark(place, f"{pu}−{cut} PU", f"Earns {pu} PU a turn, less {cut} by blockade")
            elif pu:
                yield Mark(place, f"{pu} PU", f"Earns {pu} PU a turn")
        owners = seas.owners(self, rules, position)
        for zone, pu in sorted(self.sea_zones.items()):
            name = _name_of(rules, owners.get(zone))
            yield Mark(zone, f"{pu} PU", f"Earns {pu} PU a turn for {name}", owners.get(zone))

    def _about_place(self, rules: Rules, position: Position, place: Place) -> Iterator[Fact]:
        if place in position.board.water:
            if pu := self.sea_zones.get(zone := seas.zone_of(rules, position, place)):
                name = _name_of(rules, seas.owners(self, rules, position).get(zone))
                disputed = zone in seas.contested(self, rules, position)
                text = f"{pu} PU, for {name}" + ", but nothing while it is contested" * disputed
                yield Fact("Earns", text, "TI4")
            return
        earnings = self.earnings(rules, position)
        if text := _itemized({what: each.get(place, 0) for what, each in earnings.items()}):
            if nations := treasuries(rules, by_nation=self.by_nation):
                text += f", for {_name_of(rules, nations.payee(position, place))}"
            yield Fact("Earns", text, "TI1")
            if lost := seas.blockaded(self, rules, position).get(place):
                yield Fact("Blockade", f"enemy ships take {lost} PU of that", "TI5")

    def _destroy_depots(self, turn: Moving | Finishing) -> None:
        table, state = turn.table, turn.table.state(Claims)
        for place in table.captured() if self.depots else ():
            if place in self.depots and place not in state.lost_depots:
                state = replace(state, lost_depots=tuple(sorted((*state.lost_depots, place))))
                table.keep(state)
                table.events.append(Event(What.OPTIONAL, "TI1", hex=place, cause=DEPOT_LOST))

    def _reckon_at_sea(self, turn: Finishing) -> None:
        table = turn.table
        if self.sea_zones:
            seas.claim(self, table)
        for id, pu in self.earned(table).items() if self.blockade else ():
            if pu[BLOCKADE] and id in table.rules.governments and id in table.formations:
                government = table.formations[id]
                table.note(What.OPTIONAL, "TI5", government, cause=BLOCKADED, number=-pu[BLOCKADE])


def _shares(table: Table, side: Side, points: int) -> dict[str, int]:
    """For each formation with an HQ. The points left over go one each to the first."""
    sharers = [f.id for f in table.formations.values() if f.side is side and f.id in table.hqs]
    each, left_over = divmod(points, len(sharers) or 1)
    return {id: each + (place < left_over) for place, id in enumerate(sharers)}


def _name_of(rules: Rules, government: str | None) -> str:
    return nations_in(rules).by_formation[government].name if government else "no one"


def _itemized(earned: Mapping[str, int]) -> str:
    """Such as "12 PU (territory 5, industry 7)"."""
    parts = ", ".join(f"{what} {pu:,}".replace("-", "−") for what, pu in earned.items() if pu)
    return parts and f"{sum(earned.values()):,} PU ({parts})"
