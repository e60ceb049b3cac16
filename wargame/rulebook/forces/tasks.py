"""What a task is aimed at. Its other fields are numbers and ticks, which its commander fills in."""

from wargame.rulebook.map.places import Place

AIMS = ("target", "unit")
"""The fields that tell one of a unit's candidates from another: a `Place`, and a unit's id."""


def target_of(task: object) -> Place | None:
    return getattr(task, "target", None)


def unit_named_in(task: object) -> str | None:
    return getattr(task, "unit", None)


def is_hostile(task: object) -> bool:
    """Whether it is aimed at the enemy, and so is shown as an attack is."""
    return getattr(task, "hostile", False)
