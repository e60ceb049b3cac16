"""The keys that settle battles: `results` and `no_shows`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import StrictBool

from wargame.formats.faults import Fault, reject
from wargame.formats.fields import Count, Name, PlaceName, Section, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.position import unknown_equipment
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.delay import delaying_goal
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result, Results, Unplayed

Verdict = Literal["red", "blue", "draw", "delay"]


class OutcomeSection(Section):
    winner: Verdict
    losses: dict[Side, dict[Name, Count]] = {}

    def result(self) -> Result:
        return Result.of(self.winner, self.losses)


class ResultSection(OutcomeSection):
    hex: PlaceName
    full_size: StrictBool = False

    def result(self) -> Result:
        return replace(super().result(), full_size=self.full_size)


class NoShowSection(Section):
    hex: PlaceName
    side: Side


class ResultsSection(Section):
    results: list[ResultSection] = []
    no_shows: list[NoShowSection] = []

    def checked_results(self, rules: Rules, moved: Moved) -> Results:
        """Which battles there are is known only once the units have moved."""
        battle_in = {hex: battle for battle in moved.battles for hex in battle.hexes}
        results: dict[Place, Result | Unplayed] = {}
        faults = list(self._equipment_faults(rules))
        for field, hex, result in self._entries():
            if hex not in battle_in:
                there = ", ".join(map(str, list(battle_in)[:12])) or "no hex"
                faults.append(Fault(field, f"{hex} has no battle; this turn's are in {there}"))
            elif battle_in[hex].hex in results:
                faults.append(Fault(field, f"a second result for the battle in {hex}"))
            elif (
                isinstance(result, Result)
                and result.delayed
                and not delaying_goal(rules, battle_in[hex])
            ):
                cause = f"the battle in {hex} cannot end in a delay: no one in it has that goal"
                faults.append(Fault(field.replace(".hex", ".winner"), cause))
            else:
                results[battle_in[hex].hex] = result
        reject(faults)
        return results

    def _entries(self) -> Iterator[tuple[str, Place, Result | Unplayed]]:
        for place, entry in enumerate(self.results):
            yield f"results[{place}].hex", entry.hex, entry.result()
        for place, no_show in enumerate(self.no_shows):
            yield f"no_shows[{place}].hex", no_show.hex, Unplayed(no_show.side)

    def _equipment_faults(self, rules: Rules) -> Iterator[Fault]:
        for place, entry in enumerate(self.results):
            for side, losses in entry.losses.items():
                yield from unknown_equipment(rules, f"results[{place}].losses.{side}", losses)


def read_result(document: Json) -> Result:
    """A result that `write_result` wrote."""
    return validated(OutcomeSection, document).result()


def write_result(result: Result) -> Json:
    losses = {side: dict(lost) for side, lost in result.losses.items()}
    return {"winner": result.verdict, "losses": losses}


def write_results(results: Results) -> Json:
    played, no_shows = [], []
    for hex, result in results.items():
        if isinstance(result, Result):
            size = {"full_size": True} if result.full_size else {}
            played.append({"hex": str(hex)} | write_result(result) | size)
        elif result.no_show:
            no_shows.append({"hex": str(hex), "side": result.no_show})
    return {"results": played, "no_shows": no_shows}
