"""Mail addresses: which ones the site takes, and how a mail server must be given them."""

from typing import Any

import idna
from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

LONGEST = 254


def ascii_address(address: str) -> str:
    """The address for SMTP. Raises `ValidationError` if no mail can be sent to it.

    Django and Python encode domains by IDNA 2003, which turns straße.example into strasse.example.
    """
    local, _, domain = address.rpartition("@")
    if not local.isascii():
        raise ValidationError(
            "Mail can be sent only to an address with no accented or non-Latin letters "
            "before the @. Give another address.",
            code="invalid",
        )
    if not domain.isascii():
        try:
            domain = idna.encode(domain, uts46=True).decode()
        except idna.IDNAError as error:
            raise ValidationError("Check the part after the @.", code="invalid") from error
    encoded = f"{local}@{domain}"
    validate_email(encoded)
    # A mail library would decode an encoded word, and so send to someone else.
    if len(encoded) > LONGEST or "=?" in local or not local.isprintable() or not local.strip('"'):
        raise ValidationError(validate_email.message, code="invalid")
    return encoded


class MailAddressField(forms.CharField):
    """An address, kept as it was typed.

    It is no `type="email"` input, since browsers rewrite its domain, some by IDNA 2003.
    """

    widget = forms.TextInput(
        {"inputmode": "email", "autocapitalize": "none", "spellcheck": "false"}
    )

    def __init__(self, **options: Any) -> None:
        options.setdefault("max_length", LONGEST)
        super().__init__(**options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if value:
            ascii_address(value)
