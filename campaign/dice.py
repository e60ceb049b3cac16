"""Fair dice: a turn publishes the hash of its seed when it opens, and the seed when it ends."""

from campaign.models import LogEntry, Stage
from wargame.rulebook.dice import Dice


def announcement(turn_number: int, seed: str) -> str:
    """The log's line for a turn that opens. It fixes the seed without giving it away."""
    return f"{_before_the_hash(turn_number)}{Dice(seed).hash}."


def revelation(turn_number: int, seed: str) -> str:
    """The log's line for a turn that has ended."""
    return f"The dice for turn {turn_number} are revealed. Their seed was {seed}."


def published_hash(orders: Stage) -> str:
    """The hash as the log fixed it when the turn opened, so a seed changed since will not fit."""
    opening = _before_the_hash(orders.turn)
    announced = LogEntry.objects.filter(stage=orders, text__startswith=opening).order_by("pk")
    if entry := announced.first():
        return entry.text.removeprefix(opening).removesuffix(".")
    return Dice(orders.seed).hash


def _before_the_hash(turn_number: int) -> str:
    """Logs hold these words, and `published_hash` finds the hash by them: never reword them."""
    return f"The dice for turn {turn_number} are sealed. The SHA-256 hash of their seed is "
