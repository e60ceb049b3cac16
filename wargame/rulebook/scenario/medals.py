"""The medals that a scenario's players can earn. They are for show, and change nothing in play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wargame.rulebook.sides import Side

OWN_SIDE = "side"
"""In a ribbon, the color of the wearer's side."""
RIBBON_COLORS = {
    "white": "#f6f2e6",
    "black": "#23252a",
    "gray": "#9aa0a6",
    "yellow": "#e9bd3c",
    "orange": "#dd7f27",
    "crimson": "#8c1c2f",
    "purple": "#5d3a82",
    "navy": "#1b2c52",
    "sky": "#8fbfe3",
    "green": "#2f6b3c",
    "sand": "#cdb787",
}


class EarnedBy(StrEnum):
    """All but the first come by themselves."""

    RECOMMENDATION = "recommendation"
    BATTLES = "battles"
    WINS = "wins"
    KILLS = "kills"
    BATTLES_LED = "battles_led"
    SERVICE = "service"
    VICTORY = "victory"


class Shape(StrEnum):
    STAR = "star"
    CROSS = "cross"
    DISC = "disc"


class Metal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


CONDITIONS = {
    EarnedBy.BATTLES: ("fighting in a battle", "fighting in {} battles"),
    EarnedBy.WINS: ("winning a battle", "winning {} battles"),
    EarnedBy.KILLS: ("a kill that a game’s log shows", "{} kills that the game’s logs show"),
    EarnedBy.BATTLES_LED: ("leading a side in a battle", "leading a side in {} battles"),
    EarnedBy.SERVICE: ("serving to the end of the campaign",) * 2,
    EarnedBy.VICTORY: ("serving on the winning side at the end of the campaign",) * 2,
}


@dataclass(frozen=True, slots=True)
class Medal:
    """`ribbon` has its stripes from the edge to the middle. `names` are the sides' own for it."""

    id: str
    name: str
    ribbon: tuple[str, ...] = (OWN_SIDE, OWN_SIDE, "white")
    shape: Shape = Shape.DISC
    metal: Metal = Metal.BRONZE
    description: str = ""
    earned_by: EarnedBy = EarnedBy.RECOMMENDATION
    count: int = 1
    names: Mapping[Side, str] = field(default_factory=dict)

    def name_for(self, side: Side) -> str:
        return self.names.get(side, self.name)

    @property
    def automatic(self) -> bool:
        return self.earned_by is not EarnedBy.RECOMMENDATION

    @property
    def purpose(self) -> str:
        """What it is for, as a sentence."""
        if not self.automatic:
            return self.description
        return f"For {CONDITIONS[self.earned_by][self.count > 1].format(self.count)}."


def _stripes(words: str) -> tuple[str, ...]:
    return tuple(words.split())


STANDARD_MEDALS = {
    medal.id: medal
    for medal in (
        Medal(
            "valor",
            "Medal of Valor",
            _stripes("yellow side side side side white"),
            Shape.STAR,
            Metal.GOLD,
            "For a deed that turned a battle.",
        ),
        Medal(
            "command",
            "Command Cross",
            _stripes("white side side yellow side side"),
            Shape.CROSS,
            Metal.GOLD,
            "For a plan, or a piece of leadership, that turned the campaign.",
        ),
        Medal(
            "merit",
            "Medal of Merit",
            _stripes("green green white side side"),
            Shape.DISC,
            Metal.SILVER,
            "For work behind the lines: missions, hosting, reports, or teaching a newcomer.",
        ),
        Medal(
            "ace",
            "Ace’s Star",
            _stripes("black black yellow side side yellow"),
            Shape.STAR,
            Metal.SILVER,
            earned_by=EarnedBy.KILLS,
            count=10,
        ),
        Medal(
            "victor",
            "Battle Cross",
            _stripes("side side white black black white"),
            Shape.CROSS,
            Metal.SILVER,
            earned_by=EarnedBy.WINS,
            count=3,
        ),
        Medal(
            "veteran",
            "Veteran’s Star",
            _stripes("side sand sand side sand sand"),
            Shape.STAR,
            earned_by=EarnedBy.BATTLES,
            count=5,
        ),
        Medal(
            "combat",
            "Combat Medal",
            _stripes("side gray gray gray white side"),
            earned_by=EarnedBy.BATTLES,
        ),
        Medal(
            "victory",
            "Victory Medal",
            _stripes("purple sky green yellow orange side"),
            metal=Metal.GOLD,
            earned_by=EarnedBy.VICTORY,
        ),
        Medal(
            "campaign",
            "Campaign Medal",
            _stripes("sand side side sand green green"),
            earned_by=EarnedBy.SERVICE,
        ),
    )
}
