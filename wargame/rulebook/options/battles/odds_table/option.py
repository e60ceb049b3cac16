"""A resolver that reads one die against the odds, for the losses and for both sides' morale."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from wargame.rulebook.combat.auto_resolver import Chances
from wargame.rulebook.combat.fitting import held_in
from wargame.rulebook.combat.resolver import Resolver, attacker_in, with_advantage
from wargame.rulebook.combat.tactical import rounded_to_worth
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.options.battles.odds_table.columns import (
    COLUMNS,
    HEADINGS,
    MEANINGS,
    POINTS_LOST,
    Column,
    Outcome,
)
from wargame.rulebook.options.condition import shake
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Result, Unplayed
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Event, Events, What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps import losses


@dataclass(frozen=True)
class OddsTable(Resolver):
    name = "odds_table"
    title = "Odds table"
    summary = "One die, read against the odds, gives a battle's losses, retreat and loss of morale."
    letter = "OT"
    needs = ("condition",)
    words = {
        **{f"odds_table.{h}": f"{{side}} attacked on the {h} column" for h in HEADINGS},
        **{
            f"odds_table.{outcome}": f"The die showed {{number}}, for “{outcome}”: {meaning}"
            for outcome, meaning in MEANINGS.items()
        },
        "odds_table.morale": "{side}'s units kept {number}% of their morale",
        "odds_table.played": "The result counted as a roll of {number} on the morale table",
        "odds_table.limited": "{side}'s losses of {tally} were cut to the most that a battle costs",
    }
    visible_events = tuple(words)

    columns: tuple[Column, ...] = setting(COLUMNS, "The tables' eight columns, the worst first.")
    strength_point: int | None = setting(
        None, "A strength point, at list price. Without it, point_percent applies.", least=1
    )
    point_percent: int = setting(
        25, "A strength point as a percentage of a side's largest unit.", least=1, most=100
    )
    deliberate_shift: int = setting(1, "The columns that a deliberate defense takes off.", most=7)
    most_lost: int = setting(2, "The strength points that one battle can cost.", least=2, most=100)
    played_win: int = setting(8, "The roll for morale if an attack is played and won.", least=1)
    played_draw: int = setting(5, "The roll for morale if it is played and drawn.", least=1)
    played_loss: int = setting(2, "The roll for morale if it is played and lost.", least=1)

    @property
    def faces(self) -> int:
        return len(self.columns[0].results)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if len(self.columns) != len(HEADINGS):
            words, headings = "columns needs {count} entries, for {headings}", ", ".join(HEADINGS)
            yield Phrase(words, "odds_column_count", count=len(HEADINGS), headings=headings)
            return
        if any(left.above >= right.above for left, right in pairwise(self.columns)):
            yield "each column's ratio must be above that of the column before it"
        lists = [(c.results, c.attacker_morale, c.defender_morale) for c in self.columns]
        if any(len(each) != self.faces for three in lists for each in three):
            yield "every column needs as many results and morale values as the first has results"
        if max(self.played_win, self.played_draw, self.played_loss) > self.faces:
            yield f"a played battle's roll for morale is more than the die's {self.faces} faces"

    def place_of(self, battle: Battle) -> int:
        """OT1: the column, counted from 0."""
        attacker = attacker_in(battle)
        ratio, defense = battle.ratio(attacker), battle.forces[attacker.enemy]
        shift = self.deliberate_shift * (defense.posture is Posture.DELIBERATE_DEFENSE)
        return max(sum(ratio > column.above for column in self.columns[1:]) - shift, 0)

    def chances(self, rules: Rules, position: Position, battle: Battle, side: Side) -> Chances:
        results = self.columns[self.place_of(battle)].results
        wins = Counter(_winner(battle, outcome) for outcome in results)
        return Chances(*(wins[each] / self.faces for each in (side, None, side.enemy)))

    def even_ratio(self, rules: Rules, defense: Posture) -> float:
        wins = (each.results.count(Outcome.DR) for each in self.columns)
        place = next((n for n, won in enumerate(wins) if 2 * won >= self.faces), len(HEADINGS))
        place += self.deliberate_shift * (defense is Posture.DELIBERATE_DEFENSE)
        return max(self.columns[min(place, len(HEADINGS) - 1)].above, 1.0)

    def fight(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None
    ) -> tuple[Result, Events]:
        battle = with_advantage(rules, battle, no_show)
        attacker, place = attacker_in(battle), self.place_of(battle)
        die = self._roll(position, battle, dice)
        outcome = self.columns[place].results[die - 1]
        lost = {}
        for side, points in zip((attacker, attacker.enemy), POINTS_LOST[outcome], strict=True):
            lost[side] = self._toll(rules, position, battle, side, points)
        account = (
            self._told(battle, "OT1", HEADINGS[place], attacker),
            self._told(battle, "OT2", outcome, number=die),
        )
        return Result(_winner(battle, outcome), lost), account

    def terms(self, battle: Battle, side: Side) -> str:
        way = "on" if side is attacker_in(battle) else "against"
        return f"{way} the {HEADINGS[self.place_of(battle)]} column"

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(losses.share_losses, self.limit_played_losses)
        steps.after(losses.name_winners, self.read_the_morale_table)

    def limit_played_losses(self, turn: Finishing) -> None:
        """OT5."""
        rules, position = turn.table.rules, turn.table.start
        for battle in turn.moved.battles:
            result = turn.results[battle.hex]
            limited = dict(result.losses)
            if not isinstance(turn.given.get(battle.hex), Result):
                continue
            for side, reported in result.losses.items():
                most = rules.worth(self._toll(rules, position, battle, side, self.most_lost))
                held = held_in(position, battle, side)
                lost = {item: min(n, held[item]) for item, n in reported.items() if item in held}
                if rules.worth(lost) > most:
                    limited[side] = part_worth(rules, lost, most)
                    cut = self._told(battle, "OT5", "limited", side)
                    turn.table.events.append(cut._replace(tally=lost))
            turn.results[battle.hex] = replace(result, losses=limited)

    def read_the_morale_table(self, turn: Finishing) -> None:
        """OT4."""
        table = turn.table
        for battle in turn.moved.battles:
            given = turn.given.get(battle.hex, Unplayed())
            if isinstance(given, Unplayed):
                battle = with_advantage(table.rules, battle, given.no_show)
                die = self._roll(table.start, battle, table.dice)
            else:
                attacker = attacker_in(battle)
                rolls = {attacker: self.played_win, attacker.enemy: self.played_loss}
                die = rolls[winner] if (winner := turn.winners[battle.hex]) else self.played_draw
                table.events.append(self._told(battle, "OT5", "played", number=die))
            attacker, column = attacker_in(battle), self.columns[self.place_of(battle)]
            kept = {attacker: column.attacker_morale, attacker.enemy: column.defender_morale}
            for side, percents in kept.items():
                table.events.append(self._told(battle, "OT4", "morale", side, percents[die - 1]))
                for id in battle.forces[side].units:
                    shake(table, id, percents[die - 1], "OT4")

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.equipment and self.strength_point:
            points = rules.worth(about.equipment) / self.strength_point
            yield Fact("Strength points", f"{round(points, 1):g}", "OT3")
        elif isinstance(about, Battle):
            place = self.place_of(about)
            yield Fact("Column", HEADINGS[place], "OT1")
            ways = Counter(self.columns[place].results)
            listed = ", ".join(f"{n} for “{outcome}”" for outcome, n in ways.items())
            yield Fact(f"Of the die’s {self.faces} faces", listed, "OT2")

    def _roll(self, position: Position, battle: Battle, dice: Dice) -> int:
        return int(dice.roll("OT2", position.turn, str(battle.hex)) * self.faces) + 1

    def _toll(
        self, rules: Rules, position: Position, battle: Battle, side: Side, points: int
    ) -> Holdings:
        """OT3: the equipment that makes so many of a side's strength points."""
        units = [position.units[id] for id in battle.forces[side].units]
        largest = max(rules.worth(each) for u in units for each in (u.equipment, u.authorized))
        point = self.strength_point or largest * self.point_percent / 100
        return part_worth(rules, held_in(position, battle, side), points * point) if points else {}

    def _told(
        self, battle: Battle, rule: str, key: str, side: Side | None = None, number: int = 0
    ) -> Event:
        cause = f"{self.name}.{key}"
        return Event(What.OPTIONAL, rule, side, hex=battle.hex, cause=cause, number=number)


def part_worth(rules: Rules, whole: Holdings, worth: float) -> Holdings:
    """The same share of each type, rounded to come near a worth, and never nothing."""
    total = rules.worth(whole)
    if worth >= total:
        return whole
    exact = {item: whole[item] * worth / total for item in rules.dearest_first(whole)}
    return rounded_to_worth(rules, exact, worth, at_least_one=True)


def _winner(battle: Battle, outcome: Outcome) -> Side | None:
    """The table never drives an attacker back, so only an assault can be lost."""
    attacker = attacker_in(battle)
    if outcome is Outcome.DR:
        return attacker
    beaten_off = outcome in (Outcome.A1, Outcome.A2) and battle.engagement is Engagement.ASSAULT
    return attacker.enemy if beaten_off else None
