import re
from collections.abc import Collection
from typing import Any

import httpx
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from accounts.mail_addresses import MailAddressField
from notices.models import MailServer, Security
from notices.topics import Topic

HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*", re.ASCII)
SITE = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?", re.ASCII)
LONGEST_SITE = 200
LOGIN_CHANGED = (
    "Nothing was saved: the host, username or password was changed after you opened this page. "
    "Check them, and type your password again to use it, or leave it empty to keep the saved one."
)


class TopicsForm(ConflictCheckedForm, forms.Form):
    """A box for each topic, so that an old page changes only those that were clicked."""

    def __init__(self, data: Any, wanted: Collection[Topic]) -> None:
        super().__init__(data, initial=dict.fromkeys(wanted, True))
        for topic in Topic:
            self.fields[topic.value] = forms.BooleanField(label=topic.label, required=False)

    def wanted(self) -> list[Topic]:
        return [topic for topic in Topic if self.cleaned_data[topic]]


class MailServerForm(ConflictCheckedForm, forms.Form):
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
        max_length=LONGEST_SITE,
        help_text="Links in mail and on Discord begin with it, so give the one that players use.",
    )
    test_to = MailAddressField(label="Send a test to", required=False)
    login_shown = forms.CharField(required=False, widget=forms.HiddenInput)

    unchecked = ("password", "test_to")

    def __init__(self, data: Any, server: MailServer, **initial: str) -> None:
        shown = {name: getattr(server, name, "") for name in self.base_fields if name != "password"}
        login = salted_hmac("notices.forms", repr((server.host, server.username, server.password)))
        super().__init__(data, initial=shown | initial | {"login_shown": login.hexdigest()})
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
        if settings.SITE_URL:
            return str(settings.SITE_URL)
        try:
            url = httpx.URL(self.cleaned_data["site_address"])
            address = str(url).rstrip("/")
            usable = SITE.fullmatch(address) and (url.port is None or 0 < url.port < 2**16)
        except (httpx.InvalidURL, UnicodeError):
            usable = False
        if not (usable and len(address) <= LONGEST_SITE):
            raise ValidationError(
                "Give an address such as https://fulda.example.org, with no path."
            )
        return address

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors or self.conflicts:
            return
        if given["host"] and not given["sender"]:
            self.add_error("sender", "Give the address that mail is to come from.")
        if not (given["host"] and given["username"]):
            given["password"] = ""
        elif not given["password"]:
            self._keep_the_password()
        elif not (given["username"] + given["password"]).isascii():
            self.add_error("password", "The username and password must be plain ASCII.")
        elif given["password"] != self.server.password and self._login_has_changed():
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["login_shown"] = self.initial["login_shown"]
            self.add_error("password", LOGIN_CHANGED)

    def filled_in(self) -> MailServer:
        for name in self.fields.keys() - {"test_to", "login_shown"}:
            setattr(self.server, name, self.cleaned_data[name])
        return self.server

    def _login_has_changed(self) -> bool:
        return self.cleaned_data["login_shown"] not in ("", self.initial["login_shown"])

    def _keep_the_password(self) -> None:
        """Or whoever finds the owner signed in could have it sent to a server of their own."""
        given, saved = self.cleaned_data, self.server
        same = (given["host"], given["username"]) == (saved.host, saved.username)
        exposed = given["security"] == Security.NONE != saved.security
        if saved.password and same and not exposed:
            given["password"] = saved.password
        else:
            self.add_error("password", "Give the password for this host and username.")
