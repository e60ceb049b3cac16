"""An order sheet's inputs as HTML. It has hundreds, which templates and widgets draw too slowly."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from wargame.rulebook.options import Option


@dataclass(frozen=True)
class Choice:
    code: str
    label: str
    spoken: str
    option: Option


@dataclass(frozen=True)
class Purchase:
    item: str
    price: int
    held: int
    lacks: int
    name: str
    box: SafeString


def chips(name: str, choices: Iterable[Choice], chosen: str) -> SafeString:
    """A radio button for each."""
    return mark_safe("".join(_chip(name, each, each.code == chosen) for each in choices))


def list_entries(choices: Iterable[Choice], chosen: str) -> SafeString:
    return mark_safe("".join(_entry(each, each.code == chosen) for each in choices))


def purchase_rows(purchases: Iterable[Purchase]) -> SafeString:
    """For the table in `_purchases.html`."""
    return mark_safe("".join(map(_purchase, purchases)))


def number_box(name: str, value: str, most: int, *, at_fault: bool) -> SafeString:
    name, filled = escape(name), f' value="{escape(value)}"' * bool(value)
    marked = ' aria-invalid="true"' * at_fault
    return mark_safe(
        f'<input type="number" name="{name}"{filled} min="0" max="{most}"{marked} id="id_{name}">'
    )


def hidden_input(name: str, value: str) -> SafeString:
    return mark_safe(f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">')


def _chip(name: str, choice: Choice, chosen: bool) -> str:
    option, words = choice.option, escape(choice.label)
    if choice.spoken:
        way = ", ".join(option.order.path)
        words = f'<span class="unseen">{escape(choice.spoken)}</span> <b>{way}</b> {words}'
    return (
        f'<label class="chip {option.maneuver}">'
        f'<input type="radio" name="{escape(name)}" {_meaning(choice)}{" checked" * chosen}> '
        f"{words}</label>\n"
    )


def _entry(choice: Choice, chosen: bool) -> str:
    option, words, cost = choice.option, choice.label, ""
    if option.path:
        cost = f' data-cost="{option.cost}"'
        words += f": {choice.spoken.lower()}, {option.cost} AP"
    if option.path[1:]:
        words += ", by " + " ".join(map(str, option.path[:-1]))
    return f"<option {_meaning(choice)}{cost}{' selected' * chosen}>{escape(words)}</option>"


def _purchase(each: Purchase) -> str:
    label = f'<label for="id_{escape(each.name)}">{escape(each.item)}</label>'
    numbers = (each.price, each.held, each.lacks, each.box)
    cells = "".join(f'<td class="number">{number}</td>' for number in numbers)
    return f'<tr><th scope="row">{label}</th>{cells}</tr>'


def _meaning(choice: Choice) -> str:
    """The attributes that the form posts, and that tie a choice to the map."""
    option = choice.option
    to = f' data-to="{option.path[-1]}"' if option.path else ""
    return f'value="{escape(choice.code)}" data-maneuver="{option.maneuver}"{to}'
