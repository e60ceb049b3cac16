"""Which side a file's word means."""

import re
from collections.abc import Mapping

from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.sides import Side

SideNames = Mapping[Side, str]

COLORS = {
    **dict.fromkeys(("red", "redfor", "opfor", "rot", "rouge", "rojo"), Side.RED),
    **dict.fromkeys(("blue", "blufor", "bluefor", "blau", "bleu", "azul"), Side.BLUE),
}
ALLIANCES = {"nato": Side.BLUE, **dict.fromkeys(("warsawpact", "ussr", "cccp"), Side.RED)}
FILLER = re.compile(
    r"\b(?:side|team|party|forces?|army|coalition|units?|vehicles?|loss(?:es)?|lost|destroyed"
    r"|casualties|verluste|pertes)\b",
    re.IGNORECASE,
)


def side_named(text: str, names: SideNames) -> Side | None:
    """For such as `Red`, `Blue force` and `NATO losses`. A scenario's own names come first."""
    known = ALLIANCES | COLORS | {folded(name): side for side, name in names.items()}
    return known.get(folded(text)) or known.get(folded(FILLER.sub("", text.replace("_", " "))))
