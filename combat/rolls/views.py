from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.pages import acknowledge
from campaign.permissions import require
from campaign.refusal import Refused, refusing
from combat.dossiers import Dossier
from combat.pages import about_a_battle
from combat.rolls import correcting
from combat.rolls.forms import RollForm
from combat.rolls.reading import roll_of


@require_POST
@about_a_battle
def correct(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(bool(correcting.sides_to_correct(dossier)), correcting.WHO_CORRECTS)
    form = RollForm(dossier, roll_of(dossier) or [], request.POST)
    with refusing(request):
        if not form.is_valid():
            raise Refused(f"Nothing was changed. {next(iter(form.errors.values()))[0]}")
        acknowledge(request, correcting.correct(dossier, form.changes()), "The roll is saved.")
    return redirect(dossier.url)
