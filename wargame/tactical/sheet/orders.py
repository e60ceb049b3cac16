"""A side's order in five paragraphs. Of the enemy it tells only what that side may know."""

from collections.abc import Iterator, Sequence

from wargame.rulebook.forces.units import pooled
from wargame.rulebook.sides import Side
from wargame.tactical.sheet import summary
from wargame.tactical.sheet.contents import (
    Company,
    MissionSheet,
    Order,
    Paragraph,
    SideSheet,
    listed,
)


def order_for(
    sheet: MissionSheet, side: Side, own_units: Sequence[str], enemy_units: Sequence[str]
) -> Order:
    """The units are the names of those on the campaign's map."""
    sheet = sheet.with_plans_of({side})
    own = sheet.sides[side]
    paragraphs = {
        "Situation": _situation(sheet, own, own_units, enemy_units),
        "Mission": [own.task],
        "Execution": _execution(sheet, own),
        "Sustainment": _sustainment(),
        "Command and signal": _command(sheet, own),
    }
    return Order(tuple(Paragraph(name, tuple(lines)) for name, lines in paragraphs.items()))


def _situation(
    sheet: MissionSheet, own: SideSheet, own_units: Sequence[str], enemy_units: Sequence[str]
) -> Iterator[str]:
    enemy = sheet.sides[own.side.enemy]
    if enemy.side is sheet.defender:
        doing = f"holds the objective in a {enemy.posture.replace('_', ' ')}"
    else:
        ways = " and ".join(_in_sentence(route.purpose) for route in enemy.routes)
        doing = f"is expected {ways}"
    yield f"Enemy: {enemy.name} {doing}, with {', '.join(enemy_units)}."
    yield f"Enemy strength: {listed(enemy.fielded)}."
    yield f"Own forces: {', '.join(own_units)}, with {listed(own.fielded)}."
    yield f"Ground: {' '.join(sheet.ground)}"
    yield f"Weather: {sheet.weather}. {sheet.timing.daylight}."


def _execution(sheet: MissionSheet, own: SideSheet) -> Iterator[str]:
    yield f"Intent: {sheet.victory}"
    for company in own.companies:
        yield _company_task(sheet, own, company)
    for heading, line in summary.support(own).items():
        yield f"{heading}: {line.removesuffix('.')}."
    for each in own.obstacles:
        ends = " to ".join(map(sheet.grid, each.points))
        yield f"{each.name}: {each.meters:,} m, from {ends}."
    if own.side is sheet.defender:
        yield f"The way to the rear is {own.routes[0].name}."


def _company_task(sheet: MissionSheet, own: SideSheet, company: Company) -> str:
    first = company.platoons[0]
    strength = listed(pooled({each.plays_as: each.count} for each in company.platoons))
    if first.march_order:
        task = f"marches on {first.zone} to the objective"
    elif first.waypoints:
        task = f"advances from {first.zone} to the objective"
    else:
        task = f"defends {first.zone}, facing {first.heading:03}°"
    when = f", {own.waves[first.wave - 1]}" if own.waves[1:] else ""
    return f"{company.call_sign} ({strength}) {task}{when}."


def _sustainment() -> Iterator[str]:
    yield "Everyone starts with a full load. There is no resupply, and no loss is replaced."
    yield "Losses count in the campaign, whoever wins."


def _command(sheet: MissionSheet, own: SideSheet) -> Iterator[str]:
    signs = [company.call_sign for company in own.companies]
    yield f"Call signs, in order of succession to the force commander: {', '.join(signs)}."
    yield f"The battle starts at {sheet.timing.when}, and lasts {sheet.length}."


def _in_sentence(words: str) -> str:
    return words[:1].lower() + words[1:]
