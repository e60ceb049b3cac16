"""Events that suit any scenario, with every effect among them."""


def with_events(document):
    first = document["formations"][0]["id"]
    winter = {"from_turn": 2, "lasts": 2}
    events = {"Winter": winter, "Unrest": {"chance": 60, "lasts": 1, "repeats": True}, "Orders": {}}
    effects = [
        ("Winter", "attack", 50, {"side": "red"}),
        ("Winter", "defense", 120, {"side": "blue"}),
        ("Winter", "most_points", 1, {"chance": 50}),
        ("Winter", "bring_on", 0, {}),
        ("Winter", "gain_efficiency", 10, {"side": "blue"}),
        ("Winter", "gain_points", 100, {"formation": first}),
        ("Unrest", "lose_supply", 4, {"side": "red"}),
        ("Unrest", "lose_efficiency", 5, {"chance": 50}),
        ("Unrest", "lose_points", 5000, {"formation": first}),
        ("Orders", "stand_fast", 270, {"chance": 33}),
        ("Orders", "no_operational_moves", 0, {"kinds": ["hq"]}),
    ]
    given = {
        "events": [{"name": name} | when for name, when in events.items()],
        "effects": [{"event": e, "does": does, "amount": n} | who for e, does, n, who in effects],
    }
    rules = document.get("rules", {})
    return document | {"rules": rules | {"options": rules.get("options", {}) | {"events": given}}}
