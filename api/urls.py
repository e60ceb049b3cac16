from django.urls import URLPattern, include, path, re_path

from api import errors, views
from api.v1 import api

_routes = [
    URLPattern(route.pattern, errors.naming_its_methods(route.callback), name=route.name)
    for route in api.urls[0]
    if isinstance(route, URLPattern)
]

app_name = "api"
urlpatterns = [
    path("accounts/tokens/", views.own_tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke, name="revoke"),
    path("api/", views.reference, name="reference"),
    # Before Ninja's own root, which is an HTML error page.
    path("api/v1/", errors.no_such_route),
    path("api/v1/", include((_routes, "v1"))),
    re_path("^api/.", errors.no_such_route),
]
