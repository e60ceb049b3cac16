"""What the API sends and takes for order sheets."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, StrictInt, model_serializer

from api.shapes import MOMENT, Given, about
from orders.sheets.forms import LONGEST_DESTINATION, MOST_ASSETS
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import LegName
from wargame.formats.sections.regroupings import MOST
from wargame.rulebook.forces import orders as rulebook
from wargame.rulebook.forces.orders import SupportType
from wargame.rulebook.planning.legal_orders import Maneuver
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.planning.standing_orders import Aim, Ending
from wargame.rulebook.sides import Side

Name = Annotated[str, Field(max_length=200)]
Count = Annotated[StrictInt, Field(ge=0, le=10**6)]


class Standing(BaseModel):
    """Whether a formation's orders are in. This much is no secret."""

    formation: str = about("Its id.", "guards")
    side: Side = about("Whose it is.", "red")
    commander: str | None = about("Who answers for it now.", "Anvil")
    computer: bool = about("Whether the computer gives its orders.", False)
    due: bool = about("False if it is surprised, or has nothing to order.", True)
    submitted: bool = about("Whether they are in.", False)


class Order(Given):
    """A unit's order. An attack is a `move` into a hex that the enemy stands in."""

    do: rulebook.Action = about("What to do.", "move")
    path: list[LegName] = about(
        "For a move or support, each step: the place that it enters or, on hexes, its direction.",
        ["W"],
        default=[],
        max_length=LONGEST,
    )
    buy: dict[Name, Count] = about("With `replace`, how many of each type.", {}, default={})
    task: Json = about(
        "With `task`, what to do, under the name of the optional rule that allows it.",
        {},
        default={},
    )


class StandingOrder(Given):
    """An order that fills in its unit's line of each turn's draft, until it ends."""

    do: Aim = about("What to keep doing.", "march")
    to: str | None = about(
        "With `march`, a hex or a town.", "I2", default=None, max_length=LONGEST_DESTINATION
    )


class Dispositions(Given):
    """A unit's standing choices, each only where an optional rule leaves it to commanders."""

    place: Literal["forward", "rear"] | None = about("Where it sets up.", "rear", default=None)
    duty: Literal["defend", "rest"] | None = about("What it does in place.", None, default=None)
    if_beaten: Literal["hold", "withdraw"] | None = about("After a defeat.", None, default=None)
    if_raided: Literal["intercept", "ignore"] | None = about("A wing’s.", None, default=None)
    at_sea: Literal["seek", "avoid"] | None = about("Battle, for a warship.", None, default=None)
    with_others: Literal["merge", "separate"] | None = about(
        "Whether a stack merges with those that it ends a turn with.", None, default=None
    )

    @model_serializer(mode="wrap")
    def _only_those_open_to_it(self, usual: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """With a return type, the schema would lose the fields."""
        return {key: choice for key, choice in usual(self).items() if choice}


class Merge(Given):
    """One stack joins another."""

    id: Name = about("The stack that is merged away.", "g2")
    into: Name = about("The stack that takes its pieces.", "g1")


class Split(Given):
    """Some of a stack's pieces become a new stack."""

    id: Name = about(
        "The formation’s id, `--`, the turn, and any two small letters. The enemy may see it.",
        "guards--1kq",
    )
    parent: Name = about("The stack that they leave.", "g1")
    pieces: dict[Name, Count] = about("How many of each type go.", {"T80": 40}, max_length=500)


class Regrouping(Given):
    """What a formation does with its stacks before any order, under the optional rule `stacks`."""

    merges: list[Merge] = about("These come first, in order.", [], default=[], max_length=MOST)
    splits: list[Split] = about("Each can then be given an order.", [], default=[], max_length=MOST)


class StandingState(BaseModel):
    """How a standing order is getting on. This turn's part of it is among the sheet's `orders`."""

    do: Aim = about("What it keeps doing.", "march")
    to: str | None = about("A march’s destination.", "I2")
    route: list[str] = about("The hexes that a march has yet to enter.", ["F2", "G2", "H2", "I2"])
    ended: Ending | None = about("Why it has ended, if it has. Next turn it is gone.", None)
    text: str = about("In plain words.", "March to I2. This turn: Move E: F2")


class Option(BaseModel):
    """An order that a unit may be given."""

    order: Order = about("To put in a draft as it is. Add `buy` to a `replace`.")
    maneuver: Maneuver = about("What it amounts to on this board.", "attack")
    to: str | None = about("The hex that it aims for.", "D4")
    cost: int | None = about("In action points, if the campaign has them.", None)
    text: str = about("In plain words.", "Attack W: D4 (Fulda)")


class Caution(BaseModel):
    """A way in which the sheet will do less than it says, if the enemy holds still."""

    text: str = about("In plain words.", "The works in E4 will be lost: no unit mans them")
    rule: str = about("The rule’s id.", "L1")
    unit: str | None = about("The unit that it concerns, if it is about one.", "g1")


class Sheet(BaseModel):
    """A formation's draft, or its orders once they are submitted."""

    stage: int = about("The id of its stage.", 7)
    formation: str = about("The formation’s id.", "guards")
    revision: int = about("Goes up with each change. Give it back to change or submit.", 1)
    orders: dict[str, Order] = about(
        "By unit. A unit that is not listed holds.", {"g1": {"do": "move", "path": ["W"]}}
    )
    standing: dict[str, StandingState] = about("By unit, its standing order.", {})
    buy_assets: int = about("How many offensive assets to buy.", 0)
    allotments: dict[str, dict[SupportType, int]] = about("By unit, its combat support.", {})
    dispositions: dict[str, Dispositions] = about("By unit, as this sheet would leave them.", {})
    regrouping: Regrouping = about("Its merges and splits.", {"merges": [], "splits": []})
    stacks: dict[str, dict[str, int]] = about(
        "Where stacks split and merge, the pieces of each as this sheet leaves them.", {}
    )
    directives: Json = about("A government’s national sheet, by optional rule.", {})
    choices: dict[str, dict[str, dict[str, str]]] = about(
        "By optional rule and field of `directives`, what it may hold, with the words for each.", {}
    )
    warnings: list[Caution] = about("The same as on the order sheet’s page.")
    assets_left: int = about("After paying for its attacks.", 1)
    points_left: int = about("After paying for its purchases.", 3000)
    edited_by: str | None = about("Who changed it last.", "Anvil")
    submitted_by: str | None = about("Null while it is a draft.", None)
    submitted_at: datetime | None = about("When the submission arrived.", MOMENT)
    at_deadline_by: str | None = about("Who is having it submitted at the deadline, or had.", None)


class Seen(Given):
    """Which draft you mean."""

    revision: StrictInt = about("The sheet’s `revision` as you last read it. It starts at 0.", 0)


class Changes(Seen):
    """Changes to a draft. What is left out stays as it is."""

    orders: dict[Name, Order] = about(
        "By unit. Each cancels any standing order. `hold` takes an order back.",
        {"g1": {"do": "move", "path": ["W"]}, "g3": {"do": "replace", "buy": {"T80": 20}}},
        default={},
        max_length=5000,
    )
    standing: dict[Name, StandingOrder] = about(
        "By unit, in place of its order.",
        {"g2": {"do": "march", "to": "I2"}},
        default={},
        max_length=5000,
    )
    buy_assets: StrictInt | None = about(
        "How many offensive assets to buy.", 1, default=None, ge=0, le=MOST_ASSETS
    )
    allotments: dict[Name, dict[SupportType, Count]] | None = about(
        "By unit, its combat support, in place of all that the draft allots.",
        {},
        default=None,
        max_length=5000,
    )
    dispositions: dict[Name, Dispositions] = about(
        "By unit, those to change. They stand from turn to turn.", {}, default={}, max_length=5000
    )
    regrouping: Regrouping | None = about(
        "In place of all the draft’s merges and splits. The other changes may name the new stacks.",
        None,
        default=None,
    )
    directives: Json = about(
        "For a government, by optional rule. Each replaces that rule’s part of the national sheet.",
        {},
        default={},
    )
