"""The sides' own colors, as a stylesheet, since the content security policy allows none inline."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from wargame.cartography.palette import inks
from wargame.rulebook.sides import Side

STANDARD = "standard"
COLORS = rf"(?P<red>[0-9a-f]{{6}}|{STANDARD})-(?P<blue>[0-9a-f]{{6}}|{STANDARD})"


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def stylesheet(request: HttpRequest, red: str, blue: str) -> HttpResponse:
    """Linked from the head it colors the page, and from the body, the element that holds it."""
    link = f'link[href$="/{red}-{blue}.css"]'
    scope = f":root:has(head > {link}), :has(> {link})"
    chosen = {Side.RED: red, Side.BLUE: blue}
    own = {side: inks(f"#{color}") for side, color in chosen.items() if color != STANDARD}
    light = "".join(
        f"--{side}: {ink.deep}; --{side}-silk: {ink.deep}; " for side, ink in own.items()
    )
    dark = "".join(
        f"--{side}: {ink.on_dark}; --{side}-ground: {ink.on_dark}; " for side, ink in own.items()
    )
    return HttpResponse(
        f"{scope} {{ {light}}}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ {scope} {{ {dark}}} }}\n",
        content_type="text/css",
    )
