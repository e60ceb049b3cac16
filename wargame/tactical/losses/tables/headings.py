"""What a column of a table of losses can hold, and what people call it."""

from collections.abc import Iterable
from enum import StrEnum

from wargame.formats.spreadsheets.sheets import folded
from wargame.tactical.losses.sides import SideNames, side_named


class Role(StrEnum):
    TYPE = "type"
    SIDE = "side"
    LOST = "lost"
    CRASHED = "crashed"
    RED = "red"
    BLUE = "blue"
    START = "start"
    LEFT = "left"
    STATUS = "status"
    VICTIM = "victim"
    ONE_TYPE = "one-type"
    ID = "id"
    PLAYER = "player"
    KILLS = "kills"
    IGNORE = "ignore"


MEANINGS = {
    Role.TYPE: "The type of unit",
    Role.SIDE: "Whose unit it is",
    Role.LOST: "How many were lost",
    Role.CRASHED: "How many more crashed",
    Role.RED: "How many {red} lost",
    Role.BLUE: "How many {blue} lost",
    Role.START: "How many there were at the start",
    Role.LEFT: "How many were left at the end",
    Role.STATUS: "Whether it was destroyed",
    Role.VICTIM: "The type destroyed, in a list of one loss a row",
    Role.ONE_TYPE: "Losses of the type in this heading",
    Role.ID: "What tells one vehicle from another",
    Role.PLAYER: "The player",
    Role.KILLS: "The player’s kills",
    Role.IGNORE: "Nothing that counts",
}
CALLED = {
    Role.TYPE: "type unittype vehicle vehicles vehicletype equipment model platform typ fahrzeug",
    Role.SIDE: "side party coalition team force faction victimside targetside seite partei",
    Role.LOST: "lost loss losses destroyed killed dead casualties kia numberlost unitslost "
    "vehicleslost totallost totallosses deaths verluste zerstört verloren pertes",
    Role.CRASHED: "crashed crashes",
    Role.START: "start started starting initial fielded deployed atstart startstrength",
    Role.LEFT: "left remaining survived survivors surviving alive end final atend endstrength",
    Role.STATUS: "status state fate condition result outcome zustand",
    Role.VICTIM: "victim victimtype destroyedtype",
    Role.ID: "id unitid vehicleid objectid victimid",
    Role.PLAYER: "player playername pilot spieler",
    Role.KILLS: "kills totalkills abschüsse",
}
ROLES = {name: role for role, names in CALLED.items() for name in names.split()}
NAMES = frozenset({"name", "unit", "units", "unitname"})
"""These may hold a type, a call sign or a player."""
COUNTS = frozenset({"count", "number", "qty", "quantity", "amount", "anzahl"})
"""These hold losses only in a table that has no better column for them."""
TOTALS = frozenset({"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt"})
LABELS = frozenset({Role.TYPE, Role.SIDE, Role.VICTIM, Role.PLAYER})


def role_of(heading: str, names: SideNames) -> Role | None:
    if role := ROLES.get(folded(heading).strip("#?")):
        return role
    side = side_named(heading, names)
    return Role(side.value) if side else None


def is_header(texts: list[str], names: SideNames) -> bool:
    """A row such as `Red, T-72, Destroyed` has two known words too, but none that labels rows."""
    roles = [Role.TYPE if folded(text) in NAMES else role_of(text, names) for text in texts]
    if not LABELS.isdisjoint(roles):
        return True
    return all(roles) and {Role.RED, Role.BLUE} <= {*roles}


def is_total(text: str) -> bool:
    words = text.casefold().replace(":", " ").split()
    return folded(text) in {*TOTALS, "all"} or "total" in (*words[:1], *words[-1:])


def likeness(texts: Iterable[str]) -> int:
    """How much a line that is split in this way looks like a header."""
    words = [text for text in texts if text[:1].isalpha()]
    return 100 * sum(folded(word) in ROLES for word in words) + min(len(words), 99)
