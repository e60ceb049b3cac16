"""The two sides."""

from enum import StrEnum
from functools import cached_property


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @cached_property
    def enemy(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED
