"""A trigger's conditions, as what an event waits for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from wargame.formats.imports.triplea.files.attachments import CONDITION, TRIGGER, Attachment
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.pieces import KINDS
from wargame.formats.imports.triplea.setup import Setup
from wargame.rulebook.options.theater.events.records import LAST_TURN
from wargame.rulebook.sides import Side

ROUNDS = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}|\+))?")
OWNED = ("alliedOwnershipTerritories", "directOwnershipTerritories")
PRESENT = ("directPresenceTerritories", "alliedPresenceTerritories")
FRAME = {"conditions", "conditiontype", "invert", "players", "objectivevalue", "uses"}
TESTS = {"rounds", "switch", "gameproperty", "techs", "relationship", "unitpresence", "isai"}
TESTS |= set(map(key_of, OWNED + PRESENT))
CHANGED = "another trigger changes its condition"
MOST_CONDITIONS, MOST_READ = 30, 2_000_000

Discovery = tuple[str, str]
"""A player and a technology, or `SWITCH` and a condition whose switch a trigger throws."""
SWITCH = ""


class NoEvent(Exception):
    """With the reason why a trigger cannot be one."""


@dataclass
class Needs:
    first: int = 1
    last: int = LAST_TURN
    side: Side | None = None
    places: list[str] = field(default_factory=list)
    at_least: int = 0
    known: list[Discovery] = field(default_factory=list)
    unknown: list[Discovery] = field(default_factory=list)
    pacts: list[frozenset[str]] = field(default_factory=list)
    read: list[Attachment] = field(default_factory=list)

    def hold(self, side: Side, places: list[str], at_least: int) -> None:
        is_whole = at_least == len(places) and self.at_least == len(self.places)
        if self.places and not (is_whole and side is self.side):
            raise NoEvent("an event can wait for only one list of places")
        self.side, self.places = side, list(dict.fromkeys([*self.places, *places]))
        self.at_least = len(self.places) if is_whole else at_least

    def take(self) -> None:
        """`unitPresence` is only tested at the start, so it stays among what was not taken."""
        for condition in self.read:
            condition.options.take(*(FRAME | TESTS) - {"unitpresence", "objectivevalue", "uses"})


class Conditions:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.game = setup, setup.game
        self.by_name = {key_of(each.name): each for each in self.game.of_kind(CONDITION)}
        self.changed: dict[str, list[Attachment]] = defaultdict(list)
        for trigger in self.game.of_kind(TRIGGER):
            for option in trigger.options.seek("playerAttachmentName"):
                for part in option.parts:
                    self.changed[key_of(part)].append(trigger)
        self._letters = 0
        self.placed: dict[tuple[str, str], set[str]] = {}
        for territory, owner, piece, _ in self.game.placements:
            self.placed.setdefault((owner, piece), set()).add(territory)

    def of(self, attachment: Attachment) -> Needs:
        """For a trigger, or a condition by itself. Raises `NoEvent`."""
        needs = Needs()
        if attachment.kind == CONDITION:
            self._add(attachment, needs, False)
        else:
            self._add_parts(attachment, needs, attachment.options.says("invert"), 0)
        if needs.first > needs.last:
            raise NoEvent("its rounds never come")
        return needs

    def thrown_by(self, trigger: Attachment) -> list[Discovery]:
        """The switch that this trigger throws for good, if no other touches its condition."""
        changes = trigger.options.seek("playerProperty")
        name = key_of(trigger.options.peek("playerAttachmentName").partition(":")[0])
        condition = self.by_name.get(name)
        if not condition or len(changes) != 1 or len(self.changed.get(name, ())) != 1:
            return []
        thrown = ["false" if condition.options.says("switch") else "true", "switch"]
        is_plain = condition.options.keys() - {"invert", "players"} == {"switch"}
        return [(SWITCH, name)] if is_plain and [*map(key_of, changes[0].parts)] == thrown else []

    def _add_parts(self, owner: Attachment, needs: Needs, inverted: bool, tests: int) -> None:
        names = [part for each in owner.options.seek("conditions") for part in each.parts]
        joined = key_of(owner.options.peek("conditionType")) or "and"
        if (len(names) > 1 and joined != "and") or (inverted and len(names) + tests != 1):
            raise NoEvent("an event cannot wait for one of several conditions")
        for name in names:
            if key_of(name) not in self.by_name:
                raise NoEvent("it names something that is no condition")
            self._add(self.by_name[key_of(name)], needs, inverted)

    def _add(self, condition: Attachment, needs: Needs, inverted: bool) -> None:
        options = condition.options
        needs.read.append(condition)
        if len(needs.read) > MOST_CONDITIONS:
            raise NoEvent(f"it has more than {MOST_CONDITIONS} conditions")
        if self._letters > MOST_READ:
            raise NoEvent(f"past the limit of {MOST_READ:,} characters of conditions to read")
        self._letters += sum(len(option.value) + 1 for option in options.options)
        if strange := sorted(options.keys() - FRAME - TESTS):
            raise NoEvent(f"no event can test {options.seek(strange[0])[0].name[:60]}")
        inverted ^= options.says("invert")
        self._add_parts(condition, needs, inverted, len(options.keys() & TESTS - {"unitpresence"}))
        if changers := self.changed.get(key_of(condition.name)):
            if not (switch := self.thrown_by(changers[0])):
                raise NoEvent(CHANGED)
            (needs.known if options.says("switch") == inverted else needs.unknown).extend(switch)
            return
        for holds, reason in self._constants(condition):
            if holds == inverted:
                raise NoEvent(reason)
        if rounds := options.peek("rounds"):
            if inverted or not (span := ROUNDS.fullmatch(rounds)):
                raise NoEvent("an event has only one run of turns")
            last = LAST_TURN if span[2] == "+" else int(span[2] or span[1])
            needs.first, needs.last = max(needs.first, int(span[1])), min(needs.last, last)
        for option in options.seek("relationship"):
            if inverted or len(option.parts) < 3:
                raise NoEvent("no event can test that relationship")
            self._add_relationship(option.parts, needs)
        if options.keys().isdisjoint(map(key_of, ("techs", *OWNED, *PRESENT))):
            return
        player = self.game.players.find(options.peek("players") or condition.target)
        if not player or player not in self.setup.ids:
            raise NoEvent("its condition is not of one nation at war")
        for option in options.seek("techs"):
            if len(techs := option.counted()[1]) != 1:
                raise NoEvent("an event can wait for only one technology")
            (needs.unknown if inverted else needs.known).append((player, techs[0]))
        self._add_places(condition, player, needs, inverted)

    def _constants(self, condition: Attachment) -> Iterator[tuple[bool, str]]:
        options = condition.options
        if options.seek("switch"):
            yield options.says("switch"), "its switch is off"
        if options.seek("isAI"):
            yield not options.says("isAI"), "it is only for TripleA's computer players"
        if name := options.peek("gameProperty"):
            yield self.game.properties.says(name), f"the property {name[:80]} rules it out"

    def _add_relationship(self, parts: list[str], needs: Needs) -> None:
        pair = frozenset(self.game.players.among(parts[:2]))
        at_first = self.setup.sides.relationships.get(pair)
        if not at_first or key_of(at_first.type) != key_of(parts[2]):
            raise NoEvent("no event can test that relationship")
        needs.pacts.append(pair)

    def _add_places(self, condition: Attachment, player: str, needs: Needs, inverted: bool) -> None:
        options, side = condition.options, self.setup.sides.of[player]
        for name in OWNED + PRESENT:
            for option in options.seek(name):
                count, named = option.counted(len(option.parts))
                places = self.game.territories.among(named)
                if name in PRESENT:
                    self._test_presence(condition, player, places, inverted)
                    if named == ["map"]:
                        continue
                if len(places) != len(named) or not self.game.water.isdisjoint(places):
                    raise NoEvent("an event can wait only for land that is named")
                if not 0 < count <= len(places):
                    raise NoEvent("no event can count its places so")
                places = [place for place in places if place not in self.setup.impassable]
                if count > len(places):
                    if not inverted:
                        raise NoEvent("no one can hold its places")
                elif inverted:
                    needs.hold(side.enemy, places, len(places) - count + 1)
                else:
                    needs.hold(side, places, count)

    def _test_presence(
        self, condition: Attachment, player: str, places: list[str], inverted: bool
    ) -> None:
        """A building that is there at the start is taken to be there while its ground is held."""
        wanted = condition.options.seek("unitPresence")
        pieces = self.game.pieces.among(part for each in wanted for part in each.counted()[1])
        stands = {place for piece in pieces for place in self.placed.get((player, piece), ())}
        fixed = not any(self.setup.pieces[piece].kind in KINDS for piece in pieces)
        if inverted or not (fixed and stands and stands.issuperset(places)):
            raise NoEvent("no event can test where units are")


def chance_of(trigger: Attachment) -> tuple[int, int]:
    """In percent: at first, and what each failure adds."""
    hits, _, sides = map(whole, trigger.options.peek("chance").partition(":"))
    if hits is None or not sides or sides < 0:
        return 100, 0
    rise = whole(trigger.options.peek("chanceIncrementOnFailure")) or 0
    first, more = (min(max(round(100 * each / sides), each > 0), 100) for each in (hits, rise))
    return int(first), int(more)


def hand_over_at_the_start(setup: Setup) -> None:
    """Ground that a trigger is sure to pass between nations at war in round 1 begins so."""
    game, conditions = setup.game, Conditions(setup)
    for trigger in game.of_kind(TRIGGER) if game.properties.says("Use Triggers") else ():
        if not (changes := trigger.options.seek("changeOwnership")):
            continue
        try:
            needs = conditions.of(trigger)
        except NoEvent:
            continue
        if needs != Needs(last=1, read=needs.read) or chance_of(trigger)[0] < 100:
            continue
        for option in (option for option in changes if len(option.parts) > 2):
            place, heir = game.territories.find(option.parts[0]), option.parts[2]
            if place and heir in setup.ids and setup.owners.get(place) in setup.ids:
                setup.holders[place], option.taken = heir, True
        if all(option.taken for option in changes):
            trigger.options.take("conditions", "when")
