"""Nations: one for each player at war, and a neutral for each piece of land that stays out."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from wargame.formats.imports.triplea.files.attachments import PLAYER, TERRITORY, TRIGGER, Options
from wargame.formats.imports.triplea.files.game import NOBODY
from wargame.formats.imports.triplea.files.tags import whole
from wargame.formats.imports.triplea.forces.formations import (
    CALLED,
    Forces,
    counter_of,
    initials_of,
)
from wargame.formats.imports.triplea.forces.pieces import FLEET
from wargame.formats.imports.triplea.forces.stacks import Stack, leave_out
from wargame.formats.imports.triplea.ground.steps import connected_parts
from wargame.formats.imports.triplea.setup import Setup, title_of
from wargame.formats.json_text import Json
from wargame.rulebook.sides import Side


class Nations:
    """`neutrals` has the entry of the neutral to which each territory belongs."""

    def __init__(
        self, setup: Setup, forces: Forces, stacks: Sequence[Stack], colors: Options
    ) -> None:
        self.setup = setup
        homes = defaultdict(list)
        for territory, owner in setup.owners.items():
            homes[self._first_owner(territory, owner)].append(territory)
        self._homes = {place: player for player in homes for place in homes[player]}
        self.entries = [self._major(p, homes[p], forces, colors) for p in setup.sides.of]
        self.neutrals: dict[str, Json] = {}
        garrisons = [stack for stack in stacks if stack.owner not in setup.sides.of]
        for name, ground in self._neutral_lands(garrisons):
            self.entries.append(entry := self._neutral(name, ground))
            self.neutrals |= dict.fromkeys(ground, entry)
        if setup.impassable:
            self.entries.append(self._neutral("Impassable land", list(setup.impassable)))
        prices = setup.market.price_list()
        raised = [s for s in garrisons if s.territory in self.neutrals and s.kind != FLEET]
        self.armies = [self._levy(stack, prices) for stack in raised]
        rest = sorted(set(garrisons) - set(raised), key=lambda s: (s.territory, s.owner, s.kind))
        leave_out(setup, rest, "A neutral's, at sea or off neutral land")
        if self.neutrals:
            setup.game.notes.append(
                "No one can enter a neutral until a government declares war on it. It then joins "
                "the other side, and its units appear."
            )

    def _first_owner(self, territory: str, owner: str) -> str:
        game, at_war = self.setup.game, self.setup.sides.of
        options = game.options(TERRITORY, territory)
        first = game.players.find(options.peek("originalOwner"))
        if first and (first == owner or {at_war.get(first), at_war.get(owner)} == set(Side)):
            options.take("originalOwner")
            return first
        return owner

    def _major(self, player: str, ground: list[str], forces: Forces, colors: Options) -> Json:
        setup, game = self.setup, self.setup.game
        entry: Json = {
            "id": setup.ids[player],
            "name": title_of(player),
            "side": setup.sides.of[player],
            "government": forces.governments[player],
            "formations": forces.commands[player],
            "ground": setup.named(ground),
        }
        if re.fullmatch("[0-9a-fA-F]{6}", color := colors.peek(f"color.{player}")):
            entry["color"] = f"#{color.lower()}"
        marked = {place: game.options(TERRITORY, place) for place in ground}
        capitals = [p for p in ground if game.players.find(marked[p].peek("capital")) == player]
        own = game.options(PLAYER, player)
        needed = whole(own.peek("retainCapitalNumber"))
        if needed in (0, 1):
            own.take("retainCapitalNumber")
        held = (setup.sides.of.get(setup.holders[place]) is entry["side"] for place in capitals)
        if needed != 0 and any(held):
            for place in capitals:
                marked[place].take("capital")
            capital, *rest = setup.named(sorted(capitals, key=lambda each: -setup.worth(each)))
            entry |= {"capital": capital, "strongholds": rest}
        return entry

    def _neutral_lands(self, garrisons: Sequence[Stack]) -> list[tuple[str, list[str]]]:
        """Land that a trigger hands over is one nation, and so is each stretch of the rest."""
        setup, game = self.setup, self.setup.game
        owners = {p: owner for p, owner in setup.owners.items() if owner not in setup.sides.of}
        guarded = dict.fromkeys(stack.territory for stack in garrisons if stack.kind != FLEET)
        free = (p for p in guarded if p not in setup.owners and p not in game.water)
        owners |= dict.fromkeys((place for place in free if place not in setup.impassable), NOBODY)
        sizes, left, lands = Counter(owners.values()), dict(owners), []
        for trigger in game.of_kind(TRIGGER):
            handed = (o.parts[0] for o in trigger.options.seek("changeOwnership") if o.parts)
            if land := [each for each in game.territories.among(handed) if each in left]:
                lands.append(land)
                for each in land:
                    del left[each]
        for owner in sizes:
            own = [place for place in left if left[place] == owner]
            lands += connected_parts(game.links, own) if owner else ([place] for place in own)

        def name_of(land: list[str]) -> str:
            if (owner := owners[land[0]]) and sizes[owner] == len(land):
                return title_of(owner)
            return setup.areas[max(land, key=setup.worth)] + " region" * (len(land) > 1)

        return [(name_of(land), land) for land in lands]

    def _neutral(self, name: str, ground: list[str]) -> Json:
        return {"id": self.setup.new_id(name), "name": name, "ground": self.setup.named(ground)}

    def _levy(self, stack: Stack, prices: Mapping[str, int]) -> Json:
        area, nation = self.setup.areas[stack.territory], self.neutrals[stack.territory]
        name = f"{area} {CALLED[stack.kind]}"
        named = {"nation": nation["id"], "name": name, "label": initials_of(area).strip()}
        return named | {"hex": area} | counter_of(self.setup, stack, prices)

    def options(self) -> Json:
        """`politics` is only for declaring war, so there are no points for pressure."""
        nations = {"nations": self.entries, "armies": self.armies, "takers_keep": True}
        politics = (
            {"politics": {"points": {"red": 0, "blue": 0}, "points_per_turn": 0}}
            if self.neutrals
            else {}
        )
        return {"nations": nations} | politics

    def state(self, control: Mapping[str, Side]) -> Json:
        """Occupied ground pays the nation that holds it."""
        setup = self.setup
        conquests: dict[Side, dict[str, str]] = defaultdict(dict)
        for place, holder in setup.holders.items():
            if holder != self._homes[place] and control.get(place) is setup.sides.of[holder]:
                conquests[control[place]][setup.areas[place]] = setup.ids[holder]
        return {"conquests": conquests}
