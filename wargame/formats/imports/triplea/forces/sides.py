"""Which of a game's players fight for each of Fulda's two sides, and which stay neutral."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.triplea.files.attachments import RELATIONSHIP
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.files.tags import Tag, key_of
from wargame.formats.imports.triplea.ground.steps import connected_parts
from wargame.formats.spreadsheets.findings import Inquiry, Question, Topic, about
from wargame.rulebook.sides import Side

NEUTRAL, ALLIED, WAR = "neutral", "allied", "war"
CHOICES = {Side.RED.value: "Red", Side.BLUE.value: "Blue", NEUTRAL: "Neutral"}
TAKES_RED = re.compile(r"axis|central|pact", re.IGNORECASE)
LONGEST_SIDE_NAME = 40


class Relationship(NamedTuple):
    """`stance` is allied, neutral or war."""

    type: str
    stance: str
    tag: Tag


class Bloc(NamedTuple):
    """An alliance, or a player who is in none."""

    name: str
    players: tuple[str, ...]
    is_alliance: bool


@dataclass(frozen=True)
class Sides:
    """`of` has the players that are not neutral, in the game's order."""

    of: dict[str, Side]
    names: dict[Side, str]
    alliances: dict[Side, list[str]]
    relationships: dict[frozenset[str], Relationship]


def sides_of(game: Game, inquiry: Inquiry) -> Sides:
    """Two alliances are the two sides. With any other number, the user is asked about each."""
    weights = Counter(owner for place, owner in game.owners.items() if place not in game.water)
    for placement in game.placements:
        weights[placement.owner] += placement.quantity
    blocs = [bloc for bloc in _blocs(game) if any(weights[each] for each in bloc.players)]
    if len(blocs) < 2:
        cause = "needs two players, not allied to each other, that each start with land or units"
        raise BadFile(Fault("<playerList>", cause))
    relationships = _relationships(game)
    chosen = _suggested(game, blocs, weights, relationships)
    if len(blocs) > 2:
        for bloc in blocs:
            members = f" ({', '.join(bloc.players)})" * (bloc.players != (bloc.name,))
            words = f"Which side is {bloc.name}{members} on?"
            subject = about(Topic.ALLIANCE, bloc.name)
            chosen[bloc] = inquiry.assume(Question(subject, words, CHOICES, chosen[bloc]))
        game.notes.append(
            f"The game has {len(blocs)} alliances or lone players, and a campaign has two sides. "
            "Each can be put on either side, or left neutral. Those on one side cannot fight "
            "each other, and a neutral does nothing until it enters the war."
        )
    on = {side: [bloc for bloc in blocs if chosen[bloc] == side] for side in Side}
    side_by_player = {p: side for side in Side for bloc in on[side] for p in bloc.players}
    of = {player: side_by_player[player] for player in game.players if player in side_by_player}
    names = {side: _name(side, on[side]) for side in Side}
    if names[Side.RED].casefold() == names[Side.BLUE].casefold():
        names = {side: side.title() for side in Side}
    for choice, title in CHOICES.items():
        if players := [p for bloc in blocs if chosen[bloc] == choice for p in bloc.players]:
            called = names[Side(choice)] if choice != NEUTRAL else title
            game.notes.append(f"{title}{f' ({called})' * (called != title)}: {', '.join(players)}.")
    for side in (side for side in Side if not on[side]):
        game.notes.append(f"No one is on {side.title()}, so the scenario cannot be played yet.")
    counted = {player for bloc in blocs for player in bloc.players}
    if idle := [player for player in game.players if player not in counted]:
        game.left["Players"].append(f"With no land and no units: {', '.join(idle)}")
    return Sides(of, names, {side: [b.name for b in on[side]] for side in Side}, relationships)


def _blocs(game: Game) -> list[Bloc]:
    """Alliances that share a player are one."""
    members: dict[str, dict[str, None]] = {}
    for tag in game.root.all("playerList/alliance"):
        members.setdefault(tag.required("alliance")[:100], {})[
            tag.one_of("player", game.players)
        ] = None
    allies: dict[str, set[str]] = {player: set() for player in game.players}
    for players in members.values():
        for player in players:
            allies[player].update(players)
    blocs = []
    for part in connected_parts(allies, game.players):
        own = [name for name, players in members.items() if not players.keys().isdisjoint(part)]
        name = max(own, key=lambda each: len(members[each]), default=part[0])
        blocs.append(Bloc(name, tuple(p for p in game.players if p in part), bool(own)))
    return blocs


def _relationships(game: Game) -> dict[frozenset[str], Relationship]:
    found = {}
    for tag in game.root.seek("initialize/relationshipInitialize/relationship"):
        pair = game.players.among([tag.peek("player1"), tag.peek("player2")])
        type = tag.peek("type")
        found[frozenset(pair)] = Relationship(type, stance_of(game, type), tag)
    return found


def stance_of(game: Game, type: str) -> str:
    usual = ALLIED if ALLIED in key_of(type) else WAR
    return key_of(game.options(RELATIONSHIP, type).text("archeType")) or usual


def _suggested(
    game: Game,
    blocs: list[Bloc],
    weights: Counter[str],
    relationships: dict[frozenset[str], Relationship],
) -> dict[Bloc, str]:
    """The strongest and its strongest enemy lead. The rest join a friend, or the weaker side."""

    def weight(bloc: Bloc) -> int:
        return sum(weights[player] for player in bloc.players)

    def stances(one: Bloc, other: Bloc) -> set[str]:
        pairs = (frozenset((a, b)) for a in one.players for b in other.players)
        return {relationships[pair].stance if pair in relationships else WAR for pair in pairs}

    def are_friends(one: Bloc, other: Bloc) -> bool:
        first, second = (re.split(r"[-_:]", each.name) for each in (one, other))
        return ALLIED in stances(one, other) or (len(first) > 1 and first[0] == second[0])

    hidden = {t.peek("name") for t in game.root.seek("playerList/player") if _is_hidden(t)}
    has_alliances = sum(bloc.is_alliance for bloc in blocs) > 1

    def is_aloof(bloc: Bloc) -> bool:
        alone = has_alliances and not bloc.is_alliance
        return alone or NEUTRAL in key_of(bloc.name) or hidden.issuperset(bloc.players)

    first, *rest = sorted(blocs, key=lambda bloc: (is_aloof(bloc), -weight(bloc)))
    second = next((bloc for bloc in rest if not are_friends(bloc, first)), rest[0])
    leaders = sorted((first, second), key=lambda b: (not TAKES_RED.search(b.name), blocs.index(b)))
    camps = {side.value: [bloc] for side, bloc in zip((Side.RED, Side.BLUE), leaders, strict=True)}
    chosen = {camp[0]: side for side, camp in camps.items()}
    for bloc in (bloc for bloc in rest if bloc is not second):
        friendly = [s for s, camp in camps.items() if any(are_friends(bloc, b) for b in camp)]
        at_peace = [s for s, camp in camps.items() if WAR not in stances(bloc, camp[0])]
        apart = not friendly and (is_aloof(bloc) or len(at_peace) == len(camps))
        if apart or NEUTRAL in key_of(bloc.name):
            chosen[bloc] = NEUTRAL
        else:
            side = min(friendly or at_peace or camps, key=lambda s: sum(map(weight, camps[s])))
            camps[side].append(bloc)
            chosen[bloc] = side
    return chosen


def _is_hidden(player: Tag) -> bool:
    return key_of(player.peek("isHidden")) == "true"


def _name(side: Side, blocs: list[Bloc]) -> str:
    """Such as Axis, for Axis-East and Axis-West, or for an Axis with most of the players."""
    stems = list(dict.fromkeys(re.split(r"[-_:]", bloc.name)[0] for bloc in blocs))
    shared = stems if len(stems) == 1 < len(blocs) else [bloc.name for bloc in blocs]
    players = sum(len(bloc.players) for bloc in blocs)
    shared = [b.name for b in blocs if 2 * len(b.players) > players and len(stems) > 1] or shared
    name = " and ".join(shared).replace("_", " ").strip()
    return name if name and len(shared) < 3 and len(name) <= LONGEST_SIDE_NAME else side.title()
