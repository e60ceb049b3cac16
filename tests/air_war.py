"""The small war of `tests.war`, with wings and paratroops."""

from tests.war import SCENARIO


def _unit(id, formation, kind, hex, equipment, arm):
    names = {"id": id, "name": f"Unit {id.upper()}", "label": id, "arm": arm, "size": "regiment"}
    return names | {"formation": formation, "kind": kind, "hex": hex, "equipment": equipment}


def air_war(**options):
    return SCENARIO | {
        "rules": {
            "kinds": {"wing": {"domain": "air"}, "paratroops": {}},
            "equipment": {"Jet": {"price": 100}},
            "options": {"air": {"paratroops": ["paratroops"]}} | options,
        },
        "units": [
            *SCENARIO["units"],
            _unit("gw", "guards", "wing", "F3", {"Jet": 60}, "aircraft"),
            _unit("gp", "guards", "paratroops", "G2", {"Troops": 200}, "airborne"),
            _unit("aw", "armor", "wing", "A3", {"Jet": 30}, "aircraft"),
        ],
    }
