"""The players' guide and the force-ratio calculator."""

from django.http import HttpRequest, HttpResponse

from campaign import guide, reckoning
from campaign.pages import page, seated
from campaign.reckoning import CalculatorForm
from campaign.seats import Seat


@seated
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    particulars = guide.particulars(seat.campaign.scenario)
    return page(request, seat, "campaign/guide/rules.html", particulars)


@seated
def calculator(request: HttpRequest, seat: Seat) -> HttpResponse:
    """htmx asks for the whole page too, and picks the answer and the table out of it."""
    rules = seat.campaign.scenario.rules
    fields = CalculatorForm(rules, None).fields
    given = {name: request.GET[name] for name in fields if name in request.GET} or reckoning.EXAMPLE
    asked = CalculatorForm(rules, given)
    answer = asked.reckoning() if asked.is_valid() else None
    context = {
        # Unbound, because htmx leaves the fields alone, and a mark on one would outlast its fault.
        "form": CalculatorForm(rules, None, initial=given),
        "faults": [fault for faults in asked.errors.values() for fault in faults],
        "answer": answer,
        "columns": reckoning.columns(rules),
        "table": reckoning.table(rules, answer),
    }
    return page(request, seat, "campaign/guide/calculator.html", context)
