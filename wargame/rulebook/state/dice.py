"""Stateless dice: each roll is a hash of the seed and of what the roll is for."""

from dataclasses import dataclass
from hashlib import sha256


@dataclass(frozen=True, slots=True)
class Dice:
    """A roll depends on the seed, the rule and its subject alone, never on earlier rolls."""

    seed: str

    @property
    def hash(self) -> str:
        """What `printf %s SEED | sha256sum` prints. It may be published while the seed is not."""
        return sha256(self.seed.encode(errors="backslashreplace")).hexdigest()

    def roll(self, rule: str, *subject: object) -> float:
        """A number strictly between 0 and 1."""
        text = "\n".join([self.seed, rule, *map(str, subject)])
        digest = sha256(text.encode(errors="backslashreplace")).digest()
        return (int.from_bytes(digest[:6]) + 0.5) / 2**48


NO_DICE = Dice("")
"""For a question, or a turn whose every battle is given its result: no roll is ever made."""
