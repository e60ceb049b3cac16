"""Reading and saving a national sheet's directives (NA4)."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from campaign import clock
from campaign.models import Formation, Stage
from campaign.permissions import Seat, require
from orders.national.forms import DirectiveForm, PartForm
from orders.national.industry import IndustryForm
from orders.sheets import drafting
from orders.sheets.at_deadline import submitter_of
from wargame.formats.sections.options import plain
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

Directives = tuple[object, ...]


def forms_of(
    scenario: Scenario,
    position: Position,
    government: str,
    orders: Orders,
    data: Mapping[str, Any] | None = None,
) -> list[PartForm]:
    """One for each option that has a part in the sheet. An ordinary formation has none."""
    rules, found = scenario.rules, list[PartForm]()
    for option in rules.options_of(OptionHooks) if government in rules.governments else ():
        if option.Directive:
            shown = orders.directive(government, option.Directive)
            shown = shown or option.standing_directive(rules, position, government)
            form = IndustryForm if isinstance(option, Industry) else DirectiveForm
            found.append(form(scenario, position, government, option, shown, data))
    return found


def books_of(scenario: Scenario, position: Position, government: str) -> list[Fact]:
    """What the options with no part in the sheet say of the nation, such as its income."""
    rules, about = scenario.rules, position.formations[government]
    silent = (option for option in rules.options_of(OptionHooks) if not option.Directive)
    return [fact for option in silent for fact in option.facts(rules, position, about)]


def save(seat: Seat, stage: Stage, government: Formation, directives: Directives) -> int:
    """Each takes the place of its option's part of the draft. Returns how many differed."""
    with seat.locked(at_a_glance=True) as seat:
        require(seat.may_draft(government), f"Only the head of {government} and their staff draft.")
        sheet = drafting.open_sheet(seat, stage, government)
        parts = {type(each): each for each in sheet.orders.directives.get(government.key, ())}
        if not (
            changed := {type(each): each for each in directives if parts.get(type(each)) != each}
        ):
            return 0
        merged = tuple((parts | changed).values())
        sheet.lines = write_orders(Orders(directives={government.key: merged}))
        sheet.at_deadline_by = submitter_of(seat, sheet.stage, sheet)
        sheet.revision += 1
        sheet.edited_by, sheet.edited_at = seat.actor, clock.now()
        sheet.save()
        return len(changed)


def digest(directive: object) -> str:
    """A page carries it, to tell which parts it changed and which others have changed since."""
    return sha256(json.dumps(plain(directive), sort_keys=True).encode()).hexdigest()[:16]
