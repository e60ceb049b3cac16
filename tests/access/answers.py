"""Reading a response."""

import re

from django.contrib.messages import get_messages

REFUSALS = (401, 403, 404)
PER_REQUEST = re.compile(r'name="(csrfmiddlewaretoken|token|next)" value="[^"]*"')


def admits(response):
    assert response.status_code in (200, 302, 409, 422, *REFUSALS), response.wsgi_request
    sent_to_sign_in = response.get("Location", "").startswith("/accounts/sign-in/?next=")
    return not (response.status_code in REFUSALS or sent_to_sign_in)


def all_that_shows(response):
    """As text, with what it wrote, and without the hidden fields that are new on every page."""
    messages = [str(message) for message in get_messages(response.wsgi_request)]
    head = f"{response.status_code} {response.get('Location')} {messages} {sorted(response.wrote)}"
    return f"{head}\n{PER_REQUEST.sub('', response.body.decode('latin-1'))}"
