"""The maps of DCS World."""

from wargame.tactical.sheet.places import Coordinates

MAPS = {
    "Germany": "Germany",
    "Caucasus": "Caucasus",
    "Syria": "Syria",
    "Sinai": "Sinai",
    "Normandy": "Normandy",
    "Kola": "Kola",
    "Persian Gulf": "PersianGulf",
    "Afghanistan": "Afghanistan",
    "The Channel": "TheChannel",
    "South Atlantic": "Falklands",
    "Nevada": "Nevada",
    "Marianas": "MarianaIslands",
}
"""Each one's class in pydcs. Where several cover a place, the first is used."""

STAND_INS = {
    "Caucasus": Coordinates(43.95, 44.2),
    "Germany": Coordinates(52.2, 10.15),
    "Syria": Coordinates(35.3, 37.0),
    "Normandy": Coordinates(49.03, -0.2),
}
"""Open, inland ground on each. The first is the default, because it comes with the game."""
