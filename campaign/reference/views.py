"""The players' guide and the force-ratio calculator."""

from django.http import HttpRequest, HttpResponse

from campaign.pages import page, seated
from campaign.permissions import Seat
from campaign.reference import calculator as calculator_page
from campaign.reference import guide
from campaign.reference.calculator import CalculatorForm
from campaign.reference.mock_battles import MockBattleForm
from campaign.storage.situations import known_rules
from wargame.rulebook.combat.resolver import resolver_of


@seated
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    particulars = guide.particulars(seat.campaign.scenario) | {"rules": known_rules(seat)}
    return page(request, seat, "campaign/guide/rules.html", particulars)


@seated
def calculator(request: HttpRequest, seat: Seat) -> HttpResponse:
    """htmx asks for the whole page too, and picks the answer and the table out of it."""
    rules = seat.campaign.scenario.rules
    if not rules.multiplies_losses:
        return _mock_battle(request, seat)
    fields = CalculatorForm(rules, None).fields
    given = {
        name: request.GET[name] for name in fields if name in request.GET
    } or calculator_page.EXAMPLE
    asked = CalculatorForm(rules, given)
    answer = asked.reckoning() if asked.is_valid() else None
    context = {
        # Unbound, because htmx leaves the fields alone, and a mark on one would outlast its fault.
        "form": CalculatorForm(rules, None, initial=given),
        "faults": [fault for faults in asked.errors.values() for fault in faults],
        "answer": answer,
        "columns": calculator_page.columns(rules),
        "table": calculator_page.table(rules, answer),
    }
    return page(request, seat, "campaign/guide/calculator.html", context)


def _mock_battle(request: HttpRequest, seat: Seat) -> HttpResponse:
    scenario = seat.campaign.scenario
    blank = MockBattleForm(scenario, None)
    given = {key: request.GET[key] for key in blank.fields if key in request.GET}
    given = given or blank.example(under_fog=seat.campaign.under_fog)
    asked = MockBattleForm(scenario, given)
    context = {
        "form": MockBattleForm(scenario, None, initial=given),
        "faults": [fault for faults in asked.errors.values() for fault in faults],
        "answer": asked.forecast() if asked.is_valid() else None,
        "resolver": resolver_of(scenario.rules),
    }
    return page(request, seat, "campaign/guide/mock_battle.html", context)
