"""Where django-allauth hands back to this site. It loads only with the `discord` extra."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.http import HttpRequest, HttpResponse

from accounts.discord import PROVIDER, views


class Exchange(DiscordOAuth2Adapter):  # type: ignore[misc]
    def get_callback_url(self, request: HttpRequest, app: object) -> str:
        """A request that came through a proxy does not know that it was HTTPS."""
        return views.way_back(request)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        account, state = sociallogin.account, sociallogin.state
        known_as = str(account.extra_data.get("username") or account.uid)
        arrival = views.Arrival(account.uid, known_as, state.get("next") or "")
        raise ImmediateHttpResponse(views.arrive(request, arrival, linking_for=state.get("data")))

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        raise ImmediateHttpResponse(views.failed(request))


def leave(request: HttpRequest, next_page: str) -> HttpResponse:
    provider = Adapter().get_provider(request, PROVIDER)
    provider.oauth2_adapter_class = Exchange
    response: HttpResponse = provider.redirect(request, "login", next_page, data=request.user.pk)
    return response


def come_back(request: HttpRequest) -> HttpResponse:
    """The exchange ends in one of the adapter's two hooks."""
    try:
        response: HttpResponse = OAuth2CallbackView.adapter_view(Exchange)(request)
    except KeyError:  # allauth reads an error from Discord as if it were a profile
        return views.failed(request)
    return response
