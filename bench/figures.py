"""What a benchmark reports: rows of a Markdown table."""

from dataclasses import dataclass

HEADING = "| what | measured | target | holds |\n|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    """One with no target is for information. `holds` is None if it could not be measured."""

    what: str
    measured: str
    target: str = ""
    holds: bool | None = None

    @property
    def falls_short(self) -> bool:
        return bool(self.target) and not self.holds

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: "**unknown**"}[self.holds]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict * bool(self.target)} |"
