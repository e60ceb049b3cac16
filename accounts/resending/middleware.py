"""Catch a post that is sent away to sign in, and give a resent one its files back."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.resending.files import HeldFile, HeldUpload
from accounts.resending.posts import FILE
from accounts.resending.views import is_from_our_page, offer
from accounts.visits import Handler, signed_in


class ResendMiddleware:
    """It must come after `CsrfViewMiddleware`."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.method == "POST" and _asks_to_sign_in(response) and is_from_our_page(request):
            return offer(request, needs_sign_in=not signed_in(request))
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *arguments: object
    ) -> HttpResponse | None:
        if request.content_type != "multipart/form-data" or getattr(view, "csrf_exempt", False):
            return None
        for held in filter(None, map(HeldFile.from_token, request.POST.getlist(FILE))):
            try:
                request.FILES.appendlist(held.field, HeldUpload(held))
            except OSError:  # it has expired, so the page asks for it again
                return offer(request, needs_sign_in=not signed_in(request))
        return None


def _asks_to_sign_in(response: HttpResponse) -> bool:
    location = response.get("Location", "")
    return bool(location) and location.startswith(f"{reverse('accounts:sign-in')}?next=")
