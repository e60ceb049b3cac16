import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.mail_addresses import MailAddressField
from notices.models import MailServer, Security
from notices.topics import Topic

HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*", re.ASCII)
SITE = re.compile(r"https?://[\w.\[\]:-]+/?", re.ASCII)


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )


class MailServerForm(forms.Form):
    """The password is never shown, and is kept only for the server that it was given for."""

    host = forms.CharField(
        label="SMTP host",
        max_length=253,
        required=False,
        help_text="Such as smtp.example.org. Leave it empty to send no mail.",
    )
    port = forms.IntegerField(min_value=1, max_value=65535)
    security = forms.ChoiceField(choices=Security.choices)
    username = forms.CharField(
        max_length=254, required=False, widget=forms.TextInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        max_length=1000,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    sender = MailAddressField(
        label="Sender’s address",
        required=False,
        help_text="One that this server lets you send from.",
    )
    sender_name = forms.CharField(label="Sender’s name", max_length=60, required=False)
    site_address = forms.CharField(
        label="The site’s address",
        max_length=200,
        help_text="Links in mail and on Discord begin with it, so give the one that players use.",
    )
    test_to = MailAddressField(label="Send a test to", required=False)

    def __init__(self, data: Any, server: MailServer, **initial: str) -> None:
        shown = {name: getattr(server, name, "") for name in self.base_fields if name != "password"}
        super().__init__(data, initial=shown | initial)
        self.server = server
        if server.password:
            self.fields["password"].help_text = "One is saved. Leave this empty to keep it."
        if settings.SITE_URL:
            self.initial["site_address"] = settings.SITE_URL
            self.fields["site_address"].disabled = True
            self.fields["site_address"].help_text = "Set by --url or FULDA_URL."

    def clean_host(self) -> str:
        host: str = self.cleaned_data["host"].lower()
        if host and not HOST.fullmatch(host):
            raise ValidationError("Give only the host’s name, such as smtp.example.org.")
        return host

    def clean_site_address(self) -> str:
        address: str = self.cleaned_data["site_address"]
        try:
            parts = urlsplit(address)
            usable = SITE.fullmatch(address) and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not (usable or settings.SITE_URL):
            raise ValidationError(
                "Give an address such as https://fulda.example.org, with no path."
            )
        return address.rstrip("/")

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["host"] and not given["sender"]:
            self.add_error("sender", "Give the address that mail is to come from.")
        if not (given["host"] and given["username"]):
            given["password"] = ""
        elif not given["password"]:
            self._keep_the_password()
        elif not (given["username"] + given["password"]).isascii():
            self.add_error("password", "The username and password must be plain ASCII.")

    def filled_in(self) -> MailServer:
        for name in self.fields.keys() - {"test_to"}:
            setattr(self.server, name, self.cleaned_data[name])
        return self.server

    def _keep_the_password(self) -> None:
        """Or whoever finds the owner signed in could have it sent to a server of their own."""
        given, saved = self.cleaned_data, self.server
        same = (given["host"], given["username"]) == (saved.host, saved.username)
        exposed = given["security"] == Security.NONE != saved.security
        if saved.password and same and not exposed:
            given["password"] = saved.password
        else:
            self.add_error("password", "Give the password for this host and username.")
