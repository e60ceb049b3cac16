"""Which side to suggest for a name, or for a unit with such equipment."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from wargame.formats.spreadsheets.findings import Question, Topic, about
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.sheets import folded, quoted
from wargame.rulebook.sides import Side

SIDE_CHOICES = {"red": "Red, who must take the objectives", "blue": "Blue, who defends them"}
NAMES = {
    Side.RED: re.compile(
        r"\b(?:red(?:for)?|opfor|east(?:ern)?|attack(?:er|ers)?|russian?|soviets?|ussr|warsaw"
        r"|belarus(?:ian)?|chin(?:a|ese)|pla|dprk|north korean?|gdr|nva|motor rifle)\b"
    ),
    Side.BLUE: re.compile(
        r"\b(?:blue|blue?for|west(?:ern)?|defen(?:der|ders)|nato|usa?|united states|american?"
        r"|uk|british|bundeswehr|pol(?:and|ish)|ukrain(?:e|ian)|allie[sd])\b"
    ),
}
EQUIPMENT = {
    Side.RED: re.compile(r"t\d\d|bm[pd]|btr|brdm|mtlb|2s\d|zsu|bm\d"),
    Side.BLUE: re.compile(
        r"m\d|abrams|bradley|stryker|leopard|marder|challenger|warrior|amx|hmmwv|himars|sherman"
    ),
}


def side_by_name(name: str, known: Known) -> Side | None:
    plain = name.casefold().replace(".", "")
    said = [side for side, words in NAMES.items() if words.search(plain)]
    return known.sides.get(folded(name)) or (said[0] if len(said) == 1 else None)


def side_by_equipment(holdings: Iterable[Mapping[str, int]]) -> Side | None:
    held = Counter[Side]()
    for item, count in (pair for each in holdings for pair in each.items()):
        held.update({side: count for side, words in EQUIPMENT.items() if words.match(folded(item))})
    return max(held, key=held.__getitem__, default=None)


def side_questions(names: list[str], known: Known) -> dict[str, Question]:
    """For the unknown names in Side columns. Of two names, each is against the other."""
    guesses = {folded(name): side_by_name(name, known) for name in names}
    if len(guesses) == 2 and None in guesses.values():
        free = iter(side for side in Side if side not in guesses.values())
        guesses = {key: guess or next(free) for key, guess in guesses.items()}
    return {
        folded(name): Question(
            about(Topic.SIDE, name),
            f"Which side is {quoted(name)}?",
            SIDE_CHOICES,
            guesses[folded(name)],
        )
        for name in reversed(names)
        if folded(name) not in known.sides
    }
