"""The option `events`, from a game's triggers, objectives and relationships."""

from collections import Counter
from collections.abc import Sequence

from wargame.formats.imports.triplea.files.attachments import (
    CONDITION,
    RELATIONSHIP,
    TRIGGER,
    Attachment,
)
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.sides import ALLIED, NEUTRAL, WAR, stance_of
from wargame.formats.imports.triplea.rules.conditions import (
    CHANGED,
    SWITCH,
    Conditions,
    Discovery,
    Needs,
    NoEvent,
    chance_of,
)
from wargame.formats.imports.triplea.rules.effects import Deed, Effects
from wargame.formats.imports.triplea.setup import Setup, title_of
from wargame.formats.json_text import Json
from wargame.rulebook.options.theater.events.faults import MOST_EFFECTS, MOST_EVENTS
from wargame.rulebook.options.theater.events.records import LAST_TURN

FRAME = ("conditions", "conditionType", "invert", "when", "players", "uses", "chance")
CONVERTED = {"productionRule", "frontier", "tech", "relationshipChange", "changeOwnership"}
CONVERTED |= {"placement", "purchase", "resourceCount", "objectiveValue"}
NO_SUCH_EFFECT = "no event has such an effect"
LONGEST_TRIGGER = 1_000
ROOM = 40
"""The events, and a fifth of the effects, that are kept free for pacts and closed borders."""


class Script:
    """`events` and `effects` are the option's two lists."""

    def __init__(self, setup: Setup, deeds: Effects) -> None:
        self.setup, self.game, self.deeds = setup, setup.game, deeds
        self.conditions = Conditions(setup)
        self.events: list[Json] = []
        self.effects: list[Json] = []
        self._names = Counter[str]()
        self._discoveries: dict[Discovery, Json] = {}
        self._wars: dict[frozenset[str], str] = {}
        for attachment in self._in_order():
            try:
                self._convert(attachment)
            except NoEvent as reason:
                attachment.why_not = str(reason)
        self._relationships()
        self._drop_the_idle()
        if any(o.taken for t in self.game.of_kind(TRIGGER) for o in t.options.seek("purchase")):
            self.game.notes.append(
                "Units that a trigger gives a player to place become their price."
            )

    def _in_order(self) -> list[Attachment]:
        """Those that others can wait for come first."""
        objectives = (c for c in self.game.of_kind(CONDITION) if c.options.seek("objectiveValue"))
        switched = {"Use Triggers": self.game.of_kind(TRIGGER), "National Objectives": objectives}
        live = []
        for switch, attachments in switched.items():
            is_on = self.game.properties.flag(switch)
            for each in attachments:
                if is_on:
                    live.append(each)
                else:
                    each.why_not = f"the property {switch} is off"
        leading = {"tech", "relationshipchange", "playerproperty"}
        return sorted(live, key=lambda each: leading.isdisjoint(each.options.keys()))

    def _convert(self, trigger: Attachment) -> None:
        if len(self.events) >= MOST_EVENTS - ROOM or len(self.effects) >= MOST_EFFECTS * 4 // 5:
            raise NoEvent(f"past the limit of {MOST_EVENTS} events or {MOST_EFFECTS:,} effects")
        options, players = trigger.options, self.deeds.players(trigger)
        switch = self.conditions.thrown_by(trigger)
        if not (switch or any(map(options.seek, CONVERTED))):
            raise NoEvent(NO_SUCH_EFFECT)
        if sum(len(option.parts) for option in options.options) * len(players) > LONGEST_TRIGGER:
            raise NoEvent(f"past the limit of {LONGEST_TRIGGER:,} names, counted for each player")
        needs = self.conditions.of(trigger)
        techs = [part for option in options.seek("tech") for part in option.parts]
        found = [(player, tech) for player in players for tech in techs] + switch
        ends = self._pacts_ended(trigger)
        event = self._event(trigger, needs, found, ends)
        uses = whole(options.peek("uses")) or -1
        once = uses == 1 or needs.first == needs.last or any(s in needs.unknown for s in switch)
        if uses > 1 and not once:
            raise NoEvent("an event happens once, or without end")
        deeds = [*self.deeds.designs(trigger), *self.deeds.joins(trigger)]
        deeds += self.deeds.arrivals(trigger) if once else ()
        # What another trigger reverses holds only while its ground does.
        passing = "holds" in event and not (once or found or ends) and all(d.undone for d in deeds)
        lasting = bool(deeds or found or ends) and not passing
        deeds += self.deeds.money(trigger) if once or not lasting else ()
        if not (deeds or lasting):
            repeated = not once and options.seek("placement")
            raise NoEvent("units arrive only once" if repeated else NO_SUCH_EFFECT)
        if not (once or lasting):
            event |= {"lasts": 1, "repeats": True}
        if event.keys() == {"after"} and not (found or ends):
            name = str(event["after"])
        else:
            name = self._add(self._name(trigger, deeds, techs, ends), event)
        self.effects += [{"event": name} | deed.effect for deed in deeds]
        self._discoveries = dict.fromkeys(found, self.events[-1]) | self._discoveries
        self._wars = dict.fromkeys(ends, name) | self._wars
        options.take(*FRAME, "chanceIncrementOnFailure")
        needs.take()
        if found:
            self.events[-1].setdefault("triggers", []).append(trigger)

    def _event(
        self,
        trigger: Attachment,
        needs: Needs,
        found: Sequence[Discovery],
        ends: Sequence[frozenset[str]],
    ) -> Json:
        """A condition that only keeps it from happening twice is none."""
        missing = [each for each in needs.known if each not in self._discoveries]
        if any(each[0] == SWITCH and each not in found for each in (*missing, *needs.unknown)):
            raise NoEvent(CHANGED)
        if missing:
            raise NoEvent(f"no event gives the technology {missing[0][1][:60]}")
        after = {self._discoveries[each]["name"] for each in needs.known}
        rivals = (each for each in needs.unknown if each not in found)
        until = {self._discoveries[each]["name"] for each in rivals if each in self._discoveries}
        until |= {self._wars[p] for p in needs.pacts if p in self._wars and p not in ends}
        if len(after) > 1 or len(until) > 1:
            raise NoEvent("an event can wait for only one other")
        chance, rise = chance_of(trigger)
        # The earliest that most events can begin is turn 2.
        event: Json = {
            "from_turn": needs.first if needs.first > 1 else None,
            "to_turn": max(needs.last, 2) if needs.last < LAST_TURN else None,
            "after": min(after, default=None),
            "until": min(until, default=None),
            "side": needs.side,
            "holds": self.setup.named(needs.places),
            "at_least": needs.at_least if needs.at_least < len(needs.places) else None,
            "chance_per_turn": rise,
        }
        event = {key: value for key, value in event.items() if value}
        return event | ({"chance": chance} if chance < 100 else {})

    def _pacts_ended(self, trigger: Attachment) -> list[frozenset[str]]:
        ended = []
        for option in trigger.options.seek("relationshipChange"):
            pair = frozenset(self.game.players.among(option.parts[:2]))
            is_war = len(option.parts) == 4 and stance_of(self.game, option.parts[3]) == WAR
            if is_war and self._has_a_pact(pair) and pair not in self._wars:
                ended.append(pair)
        return ended

    def _has_a_pact(self, pair: frozenset[str]) -> bool:
        sides, at_first = self.setup.sides, self.setup.sides.relationships.get(pair)
        opposed = len({sides.of[each] for each in pair if each in sides.of}) == 2
        return opposed and at_first is not None and at_first.stance == NEUTRAL

    def _name(
        self,
        trigger: Attachment,
        deeds: Sequence[Deed],
        techs: Sequence[str],
        ends: Sequence[frozenset[str]],
    ) -> str:
        for option in trigger.options.seek("relationshipChange"):
            option.taken = frozenset(self.game.players.among(option.parts[:2])) in ends
        if ends:
            return "War between " + " and ".join(map(title_of, sorted(ends[0])))
        said = [tech.strip(".") for tech in techs] or [deed.words for deed in deeds]
        words = list(dict.fromkeys(said)) or [title_of(trigger.name)]
        return f"{title_of(trigger.target)}: {', '.join(words[:2])[:80]}" + " and more" * bool(
            words[2:]
        )

    def _add(self, name: str, event: Json) -> str:
        self._names[name] += 1
        name += f" ({self._names[name]})" * (self._names[name] > 1)
        self.events.append({"name": name} | event)
        return name

    def _relationships(self) -> None:
        """A pact that no trigger ends would keep its nations out of the war for good."""
        setup, relationships = self.setup, self.setup.sides.relationships
        for pair, war in list(self._wars.items())[: ROOM // 2]:
            one, other = sorted(pair)
            name = self._add(f"Pact of {title_of(one)} and {title_of(other)}", {"until": war})
            nations = {"nation": setup.ids[one], "other": setup.ids[other]}
            self.effects.append({"event": name, "does": "pact"} | nations)
            relationships[pair].tag.take_whole()
        for player, side in list(setup.sides.of.items())[: ROOM // 2]:
            allies = (each for each in setup.ids if each != player and setup.sides.of[each] is side)
            ties = [relationships.get(frozenset((player, ally))) for ally in allies]
            rules = [self.game.options(RELATIONSHIP, tie.type) for tie in ties if tie]
            shut = [key_of(each.peek("canMoveLandUnitsOverOwnedLand")) == "false" for each in rules]
            if ties and len(shut) == len(ties) and all(shut):
                name = self._add(f"{title_of(player)} keeps its allies out", {})
                closed = {"event": name, "does": "close_border", "nation": setup.ids[player]}
                self.effects.append(closed)
                for each in rules:
                    each.take("canMoveLandUnitsOverOwnedLand")
        for pair, (_, stance, tag) in relationships.items():
            sides = [setup.sides.of[each] for each in pair if each in setup.sides.of]
            if len(sides) == 2 and stance == (ALLIED if sides[0] is sides[1] else WAR):
                tag.take_whole()

    def _drop_the_idle(self) -> None:
        """A technology is taken only if something comes of it."""
        wanted = {effect["event"] for effect in self.effects}
        for event in reversed(self.events):
            triggers = event.pop("triggers", ())
            if event["name"] in wanted:
                wanted.update(filter(None, (event.get("after"), event.get("until"))))
                for trigger in triggers:
                    trigger.options.take("tech")
                    if self.conditions.thrown_by(trigger):
                        trigger.options.take("playerAttachmentName", "playerProperty")
            else:
                for trigger in triggers:
                    trigger.why_not = "no event waits for its technology or its switch"
                    for option in trigger.options.options:
                        option.taken = False
        self.events = [event for event in self.events if event["name"] in wanted]
