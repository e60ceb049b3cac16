"""What a turn's events say that each unit should hold."""

from collections import Counter, defaultdict


def holdings_after(before, events):
    """By unit. No event may take more than a unit has."""
    held = defaultdict(Counter, {id: Counter(u.equipment) for id, u in before.units.items()})
    for event in events:
        if event.equipment:
            held[event.unit].update(event.equipment)
            assert min(held[event.unit].values()) >= 0, event
        if event.cause in ("stacks.merged", "stacks.split"):
            giver, taker = (event.unit, event.other)[:: 1 if "merged" in event.cause else -1]
            held[giver].subtract(event.tally)
            held[taker].update(event.tally)
    return defaultdict(dict, {id: dict(+each) for id, each in held.items()})
