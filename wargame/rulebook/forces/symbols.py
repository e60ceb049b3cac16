"""What a counter can show: the standard arms and sizes, to which a scenario may add."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Part(StrEnum):
    """The strokes of NATO's map symbols, of which an arm's symbol is made."""

    INFANTRY = "infantry"
    ARMOR = "armor"
    RECONNAISSANCE = "reconnaissance"
    ARTILLERY = "artillery"
    ENGINEER = "engineer"
    ANTI_TANK = "anti_tank"
    AIR_DEFENSE = "air_defense"
    AVIATION = "aviation"
    MOTORIZED = "motorized"
    AIRBORNE = "airborne"
    MOUNTAIN = "mountain"
    AMPHIBIOUS = "amphibious"
    STAFF = "staff"
    AIRCRAFT = "aircraft"
    SHIP = "ship"
    SUBMARINE = "submarine"
    CARRIER = "carrier"
    TRANSPORT = "transport"


@dataclass(frozen=True, slots=True)
class Arm:
    """`name` is for the map's key."""

    name: str
    parts: tuple[Part, ...] = ()
    letters: str = ""


ARMS = {
    "armor": Arm("Armor", (Part.ARMOR,)),
    "mechanized": Arm("Mechanized", (Part.ARMOR, Part.INFANTRY)),
    "motorized": Arm("Motorized", (Part.INFANTRY, Part.MOTORIZED)),
    "infantry": Arm("Infantry", (Part.INFANTRY,)),
    "airborne": Arm("Airborne", (Part.INFANTRY, Part.AIRBORNE)),
    "mountain": Arm("Mountain", (Part.INFANTRY, Part.MOUNTAIN)),
    "marine": Arm("Marines", (Part.INFANTRY, Part.AMPHIBIOUS)),
    "cavalry": Arm("Cavalry, recon", (Part.ARMOR, Part.RECONNAISSANCE)),
    "horse": Arm("Horse cavalry", (Part.RECONNAISSANCE,)),
    "artillery": Arm("Artillery", (Part.ARTILLERY,)),
    "anti_tank": Arm("Anti-tank", (Part.ANTI_TANK,)),
    "air_defense": Arm("Air defense", (Part.AIR_DEFENSE,)),
    "aviation": Arm("Aviation", (Part.AVIATION,)),
    "engineer": Arm("Engineers", (Part.ENGINEER,)),
    "aircraft": Arm("Aircraft", (Part.AIRCRAFT,)),
    "warship": Arm("Warships", (Part.SHIP,)),
    "carrier": Arm("Carriers", (Part.CARRIER,)),
    "submarine": Arm("Submarines", (Part.SUBMARINE,)),
    "transport": Arm("Transports", (Part.TRANSPORT,)),
    "headquarters": Arm("Headquarters", (Part.STAFF,), "HQ"),
}
SIZES = {
    "company": "I",
    "battalion": "II",
    "regiment": "III",
    "brigade": "X",
    "division": "XX",
    "corps": "XXX",
    "army": "XXXX",
}
"""The marks above the frame: crosses, bars, or dots, which are written `o`."""


@dataclass(frozen=True, slots=True)
class Symbols:
    arms: Mapping[str, Arm]
    sizes: Mapping[str, str]
