"""The tactical game in which a group plays its battles. The rules only speak of it (T)."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    mission_extension: str
    group: str
    """What one player commands, such as a platoon, of about `group_size` vehicles."""
    group_size: int
    support: Mapping[str, str]
    """What a force plays with, by its posture, or under "in_column" (T2)."""
    hosting: str
    notice: str
