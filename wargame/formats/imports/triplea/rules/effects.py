"""What a trigger does, as the effects of an event."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wargame.formats.imports.triplea.files.attachments import TRIGGER, Attachment
from wargame.formats.imports.triplea.files.game import Placement
from wargame.formats.imports.triplea.files.tags import whole
from wargame.formats.imports.triplea.forces.formations import RICHEST, Forces
from wargame.formats.imports.triplea.forces.nations import Nations
from wargame.formats.imports.triplea.forces.pieces import FLEET, KINDS
from wargame.formats.imports.triplea.forces.prices import Offer
from wargame.formats.imports.triplea.forces.stacks import Stack, stacks_in
from wargame.formats.imports.triplea.rules.victory import LAST_TURN
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_UNITS

MOST_PLACED = 1_000


class Deed(NamedTuple):
    """An effect, with the words for it in an event's name."""

    effect: Json
    words: str
    undone: bool = False
    """Whether another trigger reverses it."""


class Effects:
    """Each method takes the options that it turns into effects, and leaves the rest."""

    def __init__(self, setup: Setup, forces: Forces, nations: Nations) -> None:
        self.setup, self.game, self.forces, self.nations = setup, setup.game, forces, nations
        self.prices = setup.market.price_list()
        self.at_first = {player: setup.market.at_first(player) for player in setup.ids}
        self.users: dict[str, dict[str, None]] = defaultdict(dict)
        """Of each frontier, the players that have it or can come to."""
        for player, frontier in setup.market.frontier_of.items():
            self.users[frontier][player] = None
        self.changes: dict[tuple[str, str], set[str]] = defaultdict(set)
        """By frontier and piece, the rules that triggers add, and with a "-" take away."""
        self.switches: set[tuple[str, str]] = set()
        """The players and the frontiers that triggers give them."""
        for trigger in self.game.of_kind(TRIGGER):
            frontier, players = trigger.options.peek("frontier"), self.players(trigger)
            self.users[frontier] |= dict.fromkeys(players)
            self.switches.update((player, frontier) for player in players)
            for option in trigger.options.seek("productionRule"):
                frontier, _, rule = option.value.partition(":")
                if offer := setup.market.rules.get(rule.removeprefix("-")):
                    self.changes[frontier, offer.piece].add(rule)

    def players(self, trigger: Attachment) -> list[str]:
        named = [part for each in trigger.options.seek("players") for part in each.parts]
        players = self.game.players.among(named or [trigger.target])
        return [player for player in players if player in self.setup.ids]

    def designs(self, trigger: Attachment) -> Iterator[Deed]:
        market = self.setup.market
        for option in trigger.options.seek("productionRule"):
            frontier, _, rule = option.value.partition(":")
            if not (offer := market.rules.get(name := rule.removeprefix("-"))):
                continue
            changes, offered = self.changes[frontier, offer.piece], rule == name
            if not offered and any(each != name and each[:1] != "-" for each in changes):
                continue  # Another rule takes its place, so only the price changes.
            for player in (each for each in self.users[frontier] if each in self.setup.ids):
                for deed in self._change(player, offer, offered):
                    option.taken = True
                    yield deed._replace(undone={name, f"-{name}"} <= changes)
        if offers := market.frontier(trigger.options.peek("frontier")):
            for player in self.players(trigger):
                before = self.at_first[player]
                changed = [(o, True) for p, o in offers.items() if p not in before]
                changed += [(o, False) for p, o in before.items() if p not in offers]
                deeds = [deed for each in changed for deed in self._change(player, *each)]
                repriced = any(before[p].price != o.price for p, o in offers.items() if p in before)
                if len(deeds) == len(changed) and not repriced:
                    trigger.options.take("frontier")
                undone = (player, market.frontier_of.get(player)) in self.switches
                yield from (deed._replace(undone=undone) for deed in deeds)

    def _change(self, player: str, offer: Offer, offered: bool) -> Iterator[Deed]:
        """A design is offered or withdrawn once, so only a change from the start is taken."""
        kind = self.setup.pieces[offer.piece].kind
        usable = kind in KINDS and (kind != FLEET or self.game.water)
        if usable and (offer.piece in self.at_first[player]) != offered:
            self.setup.market.sell(player, offer)
            does = "offer" if offered else "withdraw"
            effect = {"does": does, "nation": self.setup.ids[player], "design": offer.piece}
            yield Deed(effect, offer.piece if offered else f"no more {offer.piece}")

    def money(self, trigger: Attachment) -> Iterator[Deed]:
        """Units that are given to be placed become their price."""
        options, amount = trigger.options, 0
        if not (players := self.players(trigger)):
            return
        for name in ("objectiveValue", "resourceCount"):
            is_money = name != "resourceCount" or self.game.is_money(options.peek("resource"))
            if is_money and (given := whole(options.peek(name))):
                options.take(name, "resource")
                amount += given * self.setup.multiplier
        for option in options.seek("purchase"):
            count, named = option.counted()
            if count > 0 and len(pieces := self.game.pieces.among(named)) == len(named):
                amount += count * sum(self.prices[piece] for piece in pieces)
                option.taken = True
        does, size = "gain_points" if amount > 0 else "lose_points", min(abs(amount), RICHEST)
        for player in players if amount else ():
            effect = {"does": does, "formation": self.forces.governments[player], "amount": size}
            yield Deed(effect, f"{size} PU {'more' if amount > 0 else 'less'}")

    def joins(self, trigger: Attachment) -> Iterator[Deed]:
        """A neutral enters the war if the trigger hands all its ground to one player."""
        handed = defaultdict(list)
        for option in trigger.options.seek("changeOwnership"):
            if len(option.parts) > 2:
                place, heir = self.game.territories.find(option.parts[0]), option.parts[2]
                if (nation := self.nations.neutrals.get(place or "")) and heir in self.setup.ids:
                    handed[nation["id"], heir].append((nation, place, option))
        for (id, heir), parts in handed.items():
            nation, side = parts[0][0], self.setup.sides.of[heir]
            if len({place for _, place, _ in parts}) == len(nation["ground"]):
                for _, _, option in parts:
                    option.taken = True
                nation[f"joins_{side}"] = self.forces.commands[heir][0]
                yield Deed({"does": "join", "nation": id, "side": side}, nation["name"])

    def arrivals(self, trigger: Attachment) -> Iterator[Deed]:
        """They are held back past the last turn, until the event brings them on."""
        placements = []
        players = self.players(trigger)
        for option in trigger.options.seek("placement") if len(players) == 1 else ():
            count, named = option.counted()
            place = self.game.territories.find(named[0]) if named else None
            pieces = [self.game.pieces.find(each) or "" for each in named[1:]]
            fits = 0 < count <= MOST_PLACED and len(self.forces.units) < MOST_UNITS - MOST_PLACED
            if fits and place and pieces and all(self._can_enter(p, place) for p in pieces):
                placements += [Placement(place, players[0], piece, count) for piece in pieces]
                option.taken = True
        if stacks := stacks_in(self.setup, placements):
            units = [self._held_back(stack) for stack in stacks]
            yield Deed({"does": "bring_on", "units": units}, "reinforcements")

    def _can_enter(self, piece: str, place: str) -> bool:
        kind = self.setup.pieces[piece].kind if piece else None
        closed = place in self.nations.neutrals or place in self.setup.impassable
        return kind in KINDS and (kind == FLEET) == (place in self.game.water) and not closed

    def _held_back(self, stack: Stack) -> str:
        stack.arrives = 10 * LAST_TURN
        self.forces.enroll(stack)
        return stack.id
