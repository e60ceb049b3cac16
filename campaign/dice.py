"""Fair dice: a turn publishes the hash of its seed when it opens, and the seed when it ends."""

from wargame.rulebook.dice import Dice


def announcement(turn_number: int, seed: str) -> str:
    """The log's line for a turn that opens. It fixes the seed without giving it away."""
    return (
        f"The dice for turn {turn_number} are sealed. "
        f"The SHA-256 hash of their seed is {Dice(seed).hash}."
    )


def revelation(turn_number: int, seed: str) -> str:
    """The log's line for a turn that has ended."""
    return f"The dice for turn {turn_number} are revealed. Their seed was {seed}."
