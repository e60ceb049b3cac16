"""Base classes and shared types for the API's JSON objects."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from accounts.models import User

MOMENT = "2027-01-06T06:00:00Z"


class Given(BaseModel):
    """What a caller sends. A key that it does not know is a mistake, most often a typo."""

    model_config = ConfigDict(extra="forbid")


def about(description: str, example: Any = ..., **more: Any) -> Any:
    """A field, as the OpenAPI document explains it. One that holds objects needs no example."""
    return Field(description=description, examples=None if example is ... else [example], **more)


def name_of(user: User | None) -> str | None:
    return str(user) if user else None


class Line(BaseModel):
    """A sentence, and the rule behind it."""

    text: str = about("In plain words.", "1st Brigade fell back to C4")
    rule: str = about("The rule’s id in the rules guide.", "R3")
