"""Parts of long pages that are rendered once, and kept."""

from collections.abc import Hashable
from datetime import tzinfo
from sys import getsizeof

from django import template
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from campaign.cache import memoized

register = template.Library()


@register.simple_tag
def include_cached(name: str, **values: Hashable) -> SafeString:
    """Like `{% include ... only %}`. The template sees nothing but the values, which are the key.

    So give it immutable values, and never a row, which is compared by its id.
    """
    if any(isinstance(each, Model) for each in values.values()):
        raise TypeError(f"{name} is cached, so it cannot be given a row")
    return _rendered(name, timezone.get_current_timezone(), tuple(values.items()))


@memoized(lambda html: 2 * getsizeof(html))
def _rendered(name: str, zone: tzinfo, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(name, dict(values))
