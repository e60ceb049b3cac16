"""A small scenario of another age, for another game, on flat-topped hexes.

The Duchy (blue) has rows 1 to 3, and the League (red) the rest. A road runs down column C.
"""


def _unit(id, name, formation, kind, hex, equipment=None, **more):
    arm = {"hq": "headquarters", "acr": "cavalry"}.get(kind, "infantry")
    named = {"id": id, "name": name, "label": name[:8].strip(), "formation": formation}
    looks = {"kind": kind, "arm": arm, "size": "army" if kind == "hq" else "brigade"}
    return named | looks | {"hex": hex, "equipment": dict(equipment or {})} | more


FOOT = {"Pike company": 48, "Musket company": 32, "Cannon": 8}
ERA = {
    "$schema": "scenario.schema.json",
    "format": 1,
    "id": "salt-road",
    "title": "The Salt Road, 1634",
    "sides": {
        "red": {"name": "The League", "color": "#FFD700"},
        "blue": {"name": "The Duchy", "color": "#1b5e20", "honorific": {"title": "Old"}},
    },
    "game": {
        "name": "Matchlock",
        "mission_extension": ".field",
        "group": "wing",
        "group_size": 3,
        "support": {"deliberate_defense": "Gabions for every gun."},
        "hosting": "The host picks fair weather.",
    },
    "names": {
        "kinds": {"division": "tercio", "acr": "horse company", "recon": "picket"},
        "terrain": {"forest": "oakwood", "marsh": "fen"},
        "highway": "salt road",
    },
    "victory": {"last_turn": 3, "objectives": ["C3", "C1"], "red_needs": 1},
    "map": {
        "columns": 7,
        "rows": 6,
        "hexes": "flat",
        "water": ["G1:G2"],
        "roads": {"Salt Road": [f"C{row}" for row in range(1, 7)], "Lane": ["C3", "D2", "E2"]},
        "sources": {"blue": ["C1"], "red": ["C6"]},
    },
    "geography": {
        "terrain": {"forest": ["A1:B2", "C3"], "marsh": ["F4:G5"]},
        "towns": [{"name": "Salzfurt", "hex": "C3"}, {"name": "Eschen", "hex": "E2"}],
        "rivers": [{"name": "Sole", "course": ["B3/B4", "B3/C4", "C3/C4", "C4/D3", "D3/D4"]}],
        "highways": ["Salt Road"],
    },
    "control": {"blue": ["A1:G3"], "red": ["A4:G6"]},
    "formations": [
        {"id": "ducal", "name": "Ducal Army", "side": "blue", "assets": 1, "income": 300},
        {"id": "league", "name": "League Army", "side": "red", "assets": 4, "income": 300},
    ],
    "units": [
        _unit("duke", "Duke’s Staff", "ducal", "hq", "C1"),
        _unit("town", "Town Militia", "ducal", "brigade", "C3", FOOT),
        _unit("horse", "Ducal Horse", "ducal", "acr", "E2", {"Cuirassier troop": 24}),
        _unit("levy", "Late Levy", "ducal", "brigade", "B1", FOOT, arrives=2),
        _unit("marshal", "Marshal’s Staff", "league", "hq", "C6"),
        _unit("first", "First Tercio", "league", "division", "C4", FOOT),
        _unit("second", "Second Tercio", "league", "division", "E5", FOOT),
        _unit("hired", "Hired Horse", "league", "acr", "D6", {"Cuirassier troop": 30}, arrives=3),
    ],
    "rules": {
        "standard_equipment": False,
        "equipment": {
            "Pike company": {"price": 10},
            "Musket company": {"price": 14},
            "Cuirassier troop": {"price": 25},
            "Cannon": {"price": 40},
        },
    },
}
