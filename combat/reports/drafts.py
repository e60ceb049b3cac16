"""Keep what was typed on the report form in the session, while its user deals with a log."""

from django.http import HttpRequest

from accounts.form_safety.edit_conflicts import SHOWN
from combat.dossiers import Dossier
from combat.reports.forms import ReportForm


def keep(request: HttpRequest, form: ReportForm) -> None:
    typed = {name: request.POST[name] for name in (*form.fields, SHOWN) if name in request.POST}
    request.session[_key(form.dossier)] = typed


def discard(request: HttpRequest, dossier: Dossier) -> None:
    request.session.pop(_key(dossier), None)


def form_for(request: HttpRequest, dossier: Dossier) -> ReportForm:
    """Unbound, with the draft if there is one."""
    form = ReportForm(dossier, None)
    form.restore(request.session.get(_key(dossier), {}))
    return form


def _key(dossier: Dossier) -> str:
    return f"report-draft-{dossier.row.pk}"
