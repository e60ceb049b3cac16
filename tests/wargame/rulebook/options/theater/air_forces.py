"""Wings and paratroops for any scenario."""


def with_wings(document):
    """Each formation that has a combat unit gets a wing there, and every brigade can drop."""
    rules = document.get("rules", {})
    hosts = {u["formation"]: u for u in document["units"] if u.get("equipment") and u["hex"]}
    wings = [
        {key: host[key] for key in ("formation", "hex", "equipment", "size")}
        | {"id": f"wing{n}", "name": f"Wing {n}", "label": f"W{n}", "kind": "wing"}
        | {"arm": "aircraft", "arrives": host.get("arrives")}
        for n, host in enumerate(hosts.values())
    ]
    kinds = rules.get("kinds", {}) | {"wing": {"domain": "air"}}
    options = rules.get("options", {}) | {"air": {"paratroops": ["brigade"]}}
    rules = rules | {"kinds": kinds, "options": options}
    return document | {"rules": rules, "units": [*document["units"], *wings]}
