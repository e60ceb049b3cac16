"""Whether a page or form let someone in."""


def admitted(response):
    assert response.status_code in (200, 302, 403, 404, 409)
    sent_to_sign_in = "/accounts/sign-in/" in response.get("Location", "")
    return response.status_code not in (403, 404) and not sent_to_sign_in
