from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visits import signed_in
from personnel.records.reading import record_of


@require_safe
def record(request: HttpRequest, user_id: int) -> HttpResponse:
    """One that the reader may not open is answered exactly like one that does not exist."""
    reader = signed_in(request)
    if found := record_of(user_id, reader):
        return render(request, "personnel/record.html", {"record": found})
    if reader:
        raise Http404
    return redirect_to_login(request.get_full_path())
