"""Convoys and those that raid them (NV7), and the lanes that carry supply (NV8)."""

from collections import Counter
from collections.abc import Mapping

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.sea.combat.gunnery import hits, rolls_for
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import Convoy
from wargame.rulebook.options.theater.sea.waters import Waters
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.shipping import SeaLanes
from wargame.rulebook.state.table import Table


def route_of(waters: Waters, convoy: Convoy) -> list[Place]:
    zones = [waters.zone_of[place] for place in convoy.route if place in waters.zone_of]
    return list(dict.fromkeys(zones or waters.zones_off(convoy.port)[:1]))


def side_of(table: Table, convoy: Convoy) -> Side:
    return table.formations[convoy.formation].side


def run_convoys(navies: Navies) -> None:
    """A forecast has no dice, and expects what got through last turn."""
    table, convoys = navies.table, navies.sea.convoys
    if table.dice is NO_DICE:
        return
    left = {
        n: each.points
        for n, each in enumerate(convoys)
        if navies.is_port(each.port, side_of(table, each))
    }
    sailed = dict(left)
    for zone, there in navies.at_sea().items():
        for side in Side:
            prey = [
                n
                for n in left
                if side_of(table, convoys[n]) is side.enemy
                and zone in route_of(navies.waters, convoys[n])
            ]
            if prey:
                _raid(navies, there, side, prey, left)
    arrived = Counter[FormationId]()
    for n, convoy in enumerate(convoys):
        formation = table.formations[convoy.formation]
        if n in left:
            arrived[convoy.formation] += left[n]
            news = "convoy_raided" if left[n] < sailed[n] else "convoy_arrived"
            navies.tell("NV7", formation, news, hex=convoy.port, number=left[n])
        elif navies.is_open(convoy.port):
            navies.tell("NV7", formation, "convoy_barred", hex=convoy.port)
    if convoys:
        navies.keep(convoys=dict(+arrived))


def _raid(
    navies: Navies,
    there: Mapping[Side, list[Unit]],
    side: Side,
    prey: list[int],
    left: dict[int, int],
) -> None:
    """Each hit falls on the largest of the convoys that are the `prey`."""
    sea, table = navies.sea, navies.table
    escorted = any(map(navies.seeks, there[side.enemy]))
    fleet = [] if escorted else filter(navies.seeks, there[side])
    for unit in (*navies.raiders(there[side]), *fleet):
        rolls = rolls_for(table.dice, "NV7", table.start.turn, unit.id)
        percent = sea.escorted_percent if escorted else sea.raid_percent
        fair = [n for n in prey if not navies.have_a_pact(unit, _flag_of(table, sea.convoys[n]))]
        sunk = min(hits(navies.squadron(unit).raid, percent, rolls), sum(left[n] for n in fair))
        for _ in range(sunk):
            left[max(fair, key=left.__getitem__)] -= 1
        if sunk:
            navies.tell("NV7", unit, "raided", number=sunk)


def _flag_of(table: Table, convoy: Convoy) -> Nation | None:
    nations = table.rules.option(Nations)
    return nations.by_formation.get(convoy.formation) if nations else None


def lanes(navies: Navies) -> SeaLanes:
    has_ports = navies.waters.ports or navies.state.harbors
    sea, zones, networks = navies.sea, navies.at_sea() if has_ports else {}, []
    for side in Side:
        kept = [
            zone
            for zone, there in zones.items()
            if navies.in_the_open(there[side])
            and navies.commander_of(navies.foes(there)) is not side.enemy
        ]
        while kept:
            joined = navies.waters.ways_from(kept[:1], kept.__contains__, navies.shut_to(side))
            kept = [zone for zone in kept if zone not in joined]
            ports = frozenset(port for zone in joined for port in navies.ports_on(zone, side))
            if len(ports) > 1:
                networks.append(ports)
    harbors = frozenset(navies.state.harbors.keys() & navies.table.control.keys())
    return SeaLanes(tuple(networks), harbors, sea.port_supply, sea.harbor_supply)
