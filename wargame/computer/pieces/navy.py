"""The ships: where each can go and in what danger. Warships attack, escort and bombard."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from wargame.computer.pieces.air_force import AirForce
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.strengths import HIT, Stance
from wargame.computer.pieces.war import FROM_THE_AIR, War
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.holds import bulk
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.sailing import Pilot
from wargame.rulebook.options.theater.sea.ships import Squadron
from wargame.rulebook.options.theater.sea.tasks import Bombard, Embark, Inshore, Sail
from wargame.rulebook.options.theater.sea.waters import Course

ODDS, AMPLE = 1.25, 2.2
"""How many times the enemy's strength it wants for an attack, and the most that it sends."""
ALONE = 0.6
"""What wings count for against ships with no fleet to draw the fire."""
AT_ANCHOR, UNDER_WAY = 0.7, 0.5
"""The share of the danger that ships need in a zone where the enemy sees them, and in another."""
ON_THE_WAY = 0.4
"""The same, for a zone that they pass through."""
HORIZON = 24
"""How many zones off a ship looks for something to do."""
NEXT_TURN = 0.35
"""What transports count for against a vital place that is two turns off."""
LANDED = 4.0
"""The strength that a transport is taken to land, for the room that the bulkiest piece takes."""


class Navy:
    def __init__(self, war: War, sea: Sea, air: AirForce) -> None:
        self.war, self.sea, self.air = war, sea, air
        self.navies = navies = Navies(sea, war.table)
        self.waters, self.pilot = navies.waters, Pilot(navies)
        self.cargoes = defaultdict(list, navies.cargoes())
        """With the friends' troops that are ordered aboard."""
        for id, order in war.muster.friends.units.items():
            if isinstance(order.task, Embark) and id in war.table.units:
                self.cargoes[order.task.unit].append(war.table.units[id])
        self._bulkiest = max(sea.cargo.values(), default=0)
        for stack in filter(navies.is_afloat, war.mine(Domain.SEA)):
            laden = bool(self.cargoes.get(stack.id))
            together = partial(self._together, stack, laden=laden)
            war.pool.add(stack, navies.zone_of(stack), together, laden=laden)
        self.squadrons: dict[Lot, Squadron] = {}
        self.reach: dict[Lot, Mapping[Place, Course]] = {}
        self._ways: dict[Lot, Mapping[Place, Course]] = {}
        self.within_reach: dict[Place, list[Lot]] = defaultdict(list)
        """The warships that could end the turn in each zone."""
        for lot in war.pool.lots(Domain.SEA):
            self.squadrons[lot] = navies.squadron(lot.share)
            ways = navies.reach(lot.share, self.pilot.blocked(lot.share)).items()
            self.reach[lot] = {z: way for z, way in ways if not way or not war.bars(lot.share, z)}
        self.dangers: dict[Place, list[tuple[Place, Unit, float]]] = defaultdict(list)
        for zone, ships in war.enemy[Domain.SEA].items():
            for ship in ships if zone in self.waters.names else ():
                self._plot(zone, ship)
        for lot, reach in self.reach.items():
            self.reach[lot] = {zone: way for zone, way in reach.items() if self._dares(lot, way)}
            for zone in self.reach[lot] if not self.is_ferry(lot) else ():
                self.within_reach[zone].append(lot)

    def _dares(self, lot: Lot, way: Course) -> bool:
        """Fleets meet on the way, so it passes where it is outgunned only to get out of danger."""
        here, *ahead = (self.danger(zone, lot.share) for zone in (lot.place, *way))
        worst = max(ahead[:-1], default=0)
        return self.war.guard[lot.place] >= ON_THE_WAY * worst or ahead[-1] < worst <= here

    def _together(self, stack: Unit, item: str, *, laden: bool) -> object:
        """Ships that hold cargo stay together, and so do those that may hold wings."""
        ship = self.sea.ship(item)
        if laden and (ship.capacity or ship.lift):
            ferries = (self.sea.ship(each) for each in stack.equipment)
            if self._takes_troops(item) or not any(s.capacity >= self._bulkiest for s in ferries):
                return True
        return "decks" if ship.deck else None

    def _takes_troops(self, item: str) -> bool:
        ship = self.sea.ship(item)
        return bool(ship.lift) or (not ship.takes and 0 < self._bulkiest <= ship.capacity)

    def is_ferry(self, lot: Lot) -> bool:
        return lot.laden or all(map(self._takes_troops, lot.share.equipment))

    def _plot(self, zone: Place, ship: Unit) -> None:
        """What an enemy stack could attack, and where it could land troops."""
        war, squadron = self.war, self.navies.squadron(ship)
        if not war.is_at_war(ship):
            return
        near = self.waters.within(zone, squadron.speed, self.navies.shut_to(ship.side))
        if any(values.attack for values in war.dice.types_in(ship)):
            for each in near:
                self.dangers[each].append((zone, ship, war.strengths.of(ship, Stance.ATTACK, zone)))
        holds = sum(h.number * h.capacity for h in squadron.holds if not h.takes)
        ashore = (u for p in self.waters.coasts[zone] for u in war.enemy[Domain.LAND].get(p, ()))
        troops = (*self.cargoes.get(ship.id, ()), *ashore) if holds else ()
        if room := min(holds, sum(bulk(self.sea.cargo, unit.equipment) for unit in troops)):
            self._menace(zone, squadron, LANDED * room / self._bulkiest)

    def _menace(self, zone: Place, squadron: Squadron, strength: float) -> None:
        """Transports threaten the richest coast in full, and the rest less the more there are."""
        war, ship = self.war, squadron.unit
        shut, coasts = self.navies.shut_to(ship.side), dict[Place, int]()
        for each, way in self.waters.within(zone, 2 * squadron.speed, shut).items():
            for coast in self.waters.coasts[each]:
                if war.holds(coast) and not war.bars(ship, coast):
                    coasts.setdefault(coast, len(way))
        near = [coast for coast, steps in coasts.items() if steps <= squadron.speed]
        spread = max(sum(map(war.is_vital, near)), 1) ** 0.35
        richest = max(near, key=war.worth.__getitem__, default=None)
        for coast in coasts:
            share = 1 if coast in near else NEXT_TURN * war.is_vital(coast)
            war.menace[coast] += strength * (1 if coast == richest else share / spread)

    def danger(self, zone: Place, unit: Unit) -> float:
        """What could attack a unit there, but for the fleets that the side attacks."""
        war = self.war
        ships = sum(
            strength
            for start, ship, strength in self.dangers.get(zone, ())
            if not (war.attacked.get(start) or war.are_at_peace(unit, ship))
        )
        return ships + FROM_THE_AIR * war.overhead.get(zone, 0)

    def is_held(self, zone: Place, unit: Unit) -> bool:
        """By enemy ships that a unit would have to fight."""
        war = self.war
        foes = (s for s in war.enemy[Domain.SEA].get(zone, ()) if not war.are_at_peace(unit, s))
        return any(foes) and not war.attacked.get(zone)

    def exposure(self, zone: Place, start: Place, unit: Unit) -> float:
        """The strength that the ships in a zone should have, if they come from `start`."""
        least = ODDS * self.war.defenders(zone) if self.is_held(zone, unit) else 0
        return max(least, (AT_ANCHOR if zone == start else UNDER_WAY) * self.danger(zone, unit))

    def strength(self, lot: Lot, stance: Stance = Stance.DEFENSE) -> float:
        return self.war.strengths.of(lot.share, stance, lot.place)

    def escorts_for(self, zone: Place) -> float:
        """The strength of the warships that could still come."""
        able = (lot for lot in self.within_reach.get(zone, ()) if lot.place != zone)
        return sum(self.strength(lot) * lot.left for lot in able)

    def sail(self, lot: Lot, count: int, zone: Place) -> int:
        """As many as there is room for."""
        war = self.war
        if zone == lot.place:
            war.keep(lot, count)
        elif count := min(count, war.pool.room.for_more(zone, lot.share)):
            war.assign(lot, count, Sail(zone), zone)
        return count

    def gather(self, zone: Place, wanted: float, stance: Stance = Stance.DEFENSE) -> float:
        """Send the nearest warships, and return their strength. In danger they keep together."""
        sent, fleets = 0.0, set[Place]()
        for lot in self._nearest(zone):
            if sent < wanted and self.danger(zone, lot.share) > self.war.defenders(zone):
                fleets.add(lot.place)
            while lot.left and (sent < wanted or lot.place in fleets) and self.sail(lot, 1, zone):
                sent += self.strength(lot, stance)
        return sent

    def _nearest(self, zone: Place) -> list[Lot]:
        able = (lot for lot in self.within_reach.get(zone, ()) if lot.left)
        return sorted(able, key=lambda lot: (len(self.reach[lot][zone]), lot.place, -lot.price))

    def _could_attack(self, zone: Place) -> float:
        room, total, booked = self.war.pool.room, 0.0, []
        for lot in self._nearest(zone):
            count = lot.left
            if lot.place != zone:
                booked.append((lot, count := min(count, room.for_more(zone, lot.share))))
                room.add(zone, lot.share, count)
            total += count * self.strength(lot, Stance.ATTACK)
        for lot, count in booked:
            room.add(zone, lot.share, -count)
        return total

    def attack_fleets(self, *, at_hand: bool) -> None:
        """Those `at_hand` are next to a stronger fleet. Wings then only make up what it lacks."""
        war, fleets = self.war, self.war.enemy[Domain.SEA]
        price = {z: sum(war.rules.worth(u.equipment) for u in fleets[z]) for z in fleets}
        for zone in sorted(fleets, key=lambda zone: -price[zone]):
            defense, ships, able = (
                war.defenders(zone),
                self._could_attack(zone),
                self._nearest(zone),
            )
            near = sum(self.strength(e) * e.left for e in able if len(self.reach[e][zone]) <= 1)
            if at_hand and near < 0.7 * defense:
                continue
            hidden = all(v.cannot_be_hit_by for u in fleets[zone] for v in war.dice.types_in(u))
            wings = 0 if hidden else self.air.strength_over(zone)
            ordered, ample = war.attacked[zone], AMPLE * defense + HIT
            if able and not ordered:
                revenge = UNDER_WAY * (self.danger(zone, able[0].share) - defense)
                ships, ample = ships * (ships >= revenge), max(ample, revenge)
            wings *= 1 if ships or ordered else ALONE
            if ordered + ships + wings >= ODDS * defense + 1 and (ships or not at_hand):
                ordered += self.gather(zone, ample - ordered, Stance.ATTACK) if ships else 0
                wanted = (1.2 * ODDS * defense if at_hand else ample) - ordered
                war.attacked[zone] = ordered + (self.air.strike(zone, wanted) if wings else 0)

    def _gunners(self, beach: Place) -> dict[Lot, Place]:
        """The ships that could bombard from a zone where they would be safe, and that zone."""
        war, found = self.war, {}
        for zone in self.waters.zones_off(beach):
            for lot in self.within_reach.get(zone, ()):
                if not (lot.left and self.squadrons[lot].bombard) or war.bars(lot.share, beach):
                    continue
                guard = war.guard[zone] + self.strength(lot) * lot.left * (zone != lot.place)
                is_safe = guard >= self.exposure(zone, lot.place, lot.share)
                if is_safe and self.zone_for(lot, Bombard(beach)) == zone:
                    found[lot] = zone
        return found

    def zone_for(self, lot: Lot, task: Inshore) -> Place | None:
        """Where ships would do something on a coast this turn, if they can."""
        course = self.pilot.course(lot.share, task)
        return None if course is None else course[-1] if course else lot.place

    def guns_off(self, beach: Place) -> float:
        return sum(self.war.strengths.bombardment(g.share) * g.left for g in self._gunners(beach))

    def bombard(self, beach: Place) -> float:
        war, fired = self.war, 0.0
        for lot, zone in self._gunners(beach).items():
            room = lot.left if zone == lot.place else war.pool.room.for_more(zone, lot.share)
            if count := min(lot.left, room):
                war.assign(lot, count, Bombard(beach), zone)
                fired += count * war.strengths.bombardment(lot.share)
        return fired

    def ways(self, lot: Lot) -> Mapping[Place, Course]:
        """To each zone, around the enemy's fleets or as far as one of them."""
        if lot not in self._ways:
            held = frozenset(z for z in self.war.enemy[Domain.SEA] if self.is_held(z, lot.share))
            shut = self.navies.shut_to(self.war.side, lot.share.equipment)
            self._ways[lot] = self.waters.within(lot.place, HORIZON, shut, held)
        return self._ways[lot]

    def stage(self, lots: list[Lot], way: Course, strength: float, *, escorted: bool) -> Place:
        """The furthest safe zone along a way, or failing that the safest in reach."""
        war, lead = self.war, min(lots, key=lambda lot: self.squadrons[lot].speed)

        def shortfall(zone: Place) -> float:
            guard = war.guard[zone] + strength * (zone != lead.place)
            guard += self.escorts_for(zone) * escorted
            return self.exposure(zone, lead.place, lead.share) - guard

        def is_open(zone: Place) -> bool:
            has_room = zone == lead.place or war.pool.room.for_more(zone, lead.share)
            return bool(has_room) and all(zone in self.reach[lot] for lot in lots)

        for zone in (*reversed(way[: self.squadrons[lead].speed]), lead.place):
            if is_open(zone) and shortfall(zone) <= 0:
                return zone
        return min(filter(is_open, self.reach[lead]), key=shortfall)
