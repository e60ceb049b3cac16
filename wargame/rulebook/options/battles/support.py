"""Combat support (SP): points buy artillery, mines, helicopters and air strikes for a battle."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import HOLD, Allotment, Orders, Refusal, SupportType
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Visible, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Thrust
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import SupplyLines, lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, logistics, movement

ARTILLERY, MINES, HELICOPTERS, AIR_STRIKES = SupportType
NOUNS = {
    ARTILLERY: ("artillery battery", "artillery batteries"),
    MINES: ("minefield", "minefields"),
    HELICOPTERS: ("flight of helicopters", "flights of helicopters"),
    AIR_STRIKES: ("air strike", "air strikes"),
}
HEADINGS = {ARTILLERY: "Artillery", MINES: "Mines", HELICOPTERS: "Helicopters", AIR_STRIKES: "Air"}
PRICES = {ARTILLERY: 400, MINES: 300, HELICOPTERS: 700, AIR_STRIKES: 700}
POOL = {ARTILLERY: 4, MINES: 3, HELICOPTERS: 2, AIR_STRIKES: 2}
IN_ATTACK = {ARTILLERY: 8, MINES: 0, HELICOPTERS: 12, AIR_STRIKES: 16}
IN_DEFENSE = {ARTILLERY: 8, MINES: 10, HELICOPTERS: 12, AIR_STRIKES: 0}
MOST_ALLOTTED = 99

POOL_EMPTY, UNIT_FULL, NOT_COMBAT = "support.pool_empty", "support.unit_full", "support.not_combat"
UNUSED = "support.unused"


def allotted(kind: SupportType, count: int) -> str:
    """The cause of the event."""
    return f"support.allotted_{kind}" + "_one" * (count == 1)


def useless(kind: SupportType, *, attacking: bool) -> str:
    return f"support.no_{kind}_in_{'attack' if attacking else 'defense'}"


def in_words(allotment: Allotment) -> str:
    """Such as "2 artillery batteries and 1 air strike". It is empty for none."""
    counts = ((kind, allotment.get(kind, 0)) for kind in SupportType)
    return joined([f"{count} {NOUNS[kind][count > 1]}" for kind, count in counts if count])


WORDS = {
    POOL_EMPTY: "no more in its formation's pool",
    UNIT_FULL: "more of one type than a unit can use",
    NOT_COMBAT: "only a combat unit takes support",
    UNUSED: "{unit} had no battle, and its support went unused",
} | {
    allotted(kind, count): f"{{unit}} was allotted {{number}} {nouns[count > 1]} for {{points}}"
    for kind, nouns in NOUNS.items()
    for count in (1, 2)
}
WORDS |= {
    useless(
        kind, attacking=attacking
    ): f"{{unit}} will pay for {nouns[1]}, which add nothing {when}"
    for kind, nouns in NOUNS.items()
    for attacking, when in ((True, "to its attack"), (False, "while it stays where it is"))
}


class Listed(NamedTuple):
    """A type of support, with the percentages that it adds in attack and in defense."""

    heading: str
    price: int
    pool: int
    attack: int
    defense: int


@dataclass(frozen=True)
class Allotted:
    units: Mapping[str, Mapping[SupportType, int]] = setting(
        {}, "The support of each unit that is in a battle.", Visible.BY_UNIT, Visible.TO_ALL
    )


@dataclass(frozen=True)
class Support(OptionHooks):
    name = "support"
    title = "Combat support"
    summary = (
        "Logistics points buy artillery, mines, helicopters and air strikes for this turn's "
        "battles, from a limited pool."
    )
    letter = "SP"
    in_the_mission = True
    State = Allotted
    state_from_play = True
    words = WORDS

    prices: Mapping[SupportType, int] = setting(PRICES, "What one costs, in points.", least=1)
    pool: Mapping[SupportType, int] = setting(
        POOL, "How many a formation can allot in a turn.", most=MOST_ALLOTTED
    )
    most_per_unit: int = setting(
        2, "How many of one type a unit can be allotted.", least=1, most=MOST_ALLOTTED
    )
    attack_percent: Mapping[SupportType, int] = setting(
        IN_ATTACK, "What one adds to a unit that attacks or meets the enemy.", most=1000
    )
    defense_percent: Mapping[SupportType, int] = setting(
        IN_DEFENSE, "What one adds to a unit that defends its hex.", most=1000
    )
    tubes: int = setting(3, "The guns that an artillery battery adds to a mission.", most=24)
    mine_meters: int = setting(400, "The meters of mines that a minefield adds.", most=10_000)

    # A type that the scenario leaves out has the usual number.

    def price(self, kind: SupportType) -> int:
        return self.prices.get(kind, PRICES[kind])

    def in_pool(self, kind: SupportType) -> int:
        return self.pool.get(kind, POOL[kind])

    def percent(self, kind: SupportType, *, attacking: bool) -> int:
        if attacking:
            return self.attack_percent.get(kind, IN_ATTACK[kind])
        return self.defense_percent.get(kind, IN_DEFENSE[kind])

    def price_list(self) -> list[Listed]:
        return [
            Listed(
                HEADINGS[kind],
                self.price(kind),
                self.in_pool(kind),
                self.percent(kind, attacking=True),
                self.percent(kind, attacking=False),
            )
            for kind in SupportType
        ]

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(movement.find_meetings, self.allot)
        steps.after(battles.declare_attacks, keep_what_is_used)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.keep_and_dig_works, stand_down)

    def after_edit(self, table: Table) -> None:
        if any(not table.units[id].hex for id in table.state(Allotted).units):
            units = table.state(Allotted).units.items()
            table.keep(Allotted({id: each for id, each in units if table.units[id].hex}))

    def allot(self, turn: Moving) -> None:
        """SP1 and SP2, in roster order."""
        table, asked, lines = turn.table, turn.given.allotments, lines_on(turn.table)
        drawn: dict[str, Counter[SupportType]] = defaultdict(Counter)
        granted = {}
        for unit in (table.units[id] for id in table.in_roster_order(asked)):
            if refusal := why_none(table, lines, unit):
                number = sum(asked[unit.id].values())
                table.note(What.SUPPORT_CUT, "SP1", unit, number=number, cause=refusal)
            elif got := self._buy(table, unit, asked[unit.id], drawn[unit.formation]):
                granted[unit.id] = got
        if granted:
            table.keep(Allotted(granted))

    def _buy(
        self, table: Table, unit: Unit, asked: Allotment, drawn: Counter[SupportType]
    ) -> Allotment:
        got = {}
        for kind in filter(asked.get, SupportType):
            count, cause = min(
                (asked[kind], ""),
                (self.most_per_unit, UNIT_FULL),
                (self.in_pool(kind) - drawn[kind], POOL_EMPTY),
                (table.formations[unit.formation].logistics // self.price(kind), Why.NO_POINTS),
                key=lambda limit: limit[0],
            )
            if count:
                got[kind], points = count, -count * self.price(kind)
                drawn[kind] += count
                table.book(unit.formation, points=points)
                told = allotted(kind, count)
                table.note(What.OPTIONAL, "SP2", unit, number=count, points=points, cause=told)
            if cause:
                table.note(What.SUPPORT_CUT, "SP2", unit, number=asked[kind] - count, cause=cause)
        return got

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        """SP3."""
        own = table.state(Allotted).units.get(unit.id, {})
        added = sum(n * self.percent(kind, attacking=bool(thrust)) for kind, n in own.items())
        return value * (100 + added) / 100 if added else value

    def cautions(self, position: Position, orders: Orders, moved: Moved) -> Iterator[Event]:
        """A unit that moves may either meet the enemy or be attacked, so it can use any type."""
        attackers = {id for battle in moved.battles for id in battle.thrusts}
        for id, allotment in orders.allotments.items():
            unit, attacks = position.units[id], id in attackers
            if attacks or not orders.units.get(id, HOLD).path:
                for kind in allotment:
                    if not self.percent(kind, attacking=attacks):
                        cause = useless(kind, attacking=attacks)
                        yield Event(
                            What.OPTIONAL, "SP3", unit.side, unit.formation, id, cause=cause
                        )

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and (own := position.state(Allotted).units.get(about.id)):
            yield Fact("Support", in_words(own), "SP2")
        elif isinstance(about, Battle) and (text := by_side(self, Table(rules, position), about)):
            yield Fact("Support", text, "SP3")


def why_none(table: Table, lines: SupplyLines, unit: Unit) -> str | None:
    """SP1: why a unit can be allotted nothing, if it cannot."""
    if not unit.hex:
        return Refusal.NOT_ON_MAP
    if table.start.is_surprised(unit.side):
        return Refusal.SURPRISED
    return lines.unit_fault(unit.hex, table.hq_hex(unit.formation)) if unit.fights else NOT_COMBAT


def keep_what_is_used(turn: Moving) -> None:
    """Under fog, the enemy then learns of support only by meeting it."""
    table, granted = turn.table, turn.table.state(Allotted).units
    engaged = {id for b in turn.battles for force in b.forces.values() for id in force.units}
    for id in granted:
        if id not in engaged:
            table.note(What.OPTIONAL, "SP2", table.units[id], cause=UNUSED)
    if granted:
        table.keep(Allotted({id: each for id, each in granted.items() if id in engaged}))


def stand_down(turn: Finishing) -> None:
    turn.table.states.pop(Allotted, None)


def support_in(rules: Rules, position: Position, battle: Battle, side: Side) -> Allotment:
    """All that counts for a side in a battle, for its mission."""
    option, total = rules.option(Support), Counter[SupportType]()
    for id in battle.forces[side].units:
        for kind, count in position.state(Allotted).units.get(id, {}).items():
            if option and option.percent(kind, attacking=id in battle.thrusts):
                total[kind] += count
    return {kind: total[kind] for kind in SupportType if total[kind]}
