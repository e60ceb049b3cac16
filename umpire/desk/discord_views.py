"""Where commanders connect their side's Discord channel, and webmasters the public one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.pages import answering, page, seated
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.roster import channels
from notices import outbox
from notices.discord.payloads import path_of
from notices.models import NOT_SET
from wargame.rulebook.sides import Side

PUBLIC = "public"


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook URL", max_length=400, widget=forms.URLInput({"autocomplete": "off"})
    )

    def clean_address(self) -> str:
        if path := path_of(self.cleaned_data["address"]):
            return path
        raise ValidationError(
            "That is not a Discord webhook. Use Copy Webhook URL in Discord: it gives an address "
            "that begins with https://discord.com/api/webhooks/."
        )


@seated
def discord(request: HttpRequest, seat: Seat) -> HttpResponse:
    sides = {str(side or PUBLIC): side for side in channels.settable_by(seat)}
    require(bool(sides), channels.WHO_SETS)
    shown = {name: WebhookForm(auto_id=f"{name}-%s") for name in sides}
    if request.method == "POST":
        name = request.POST.get("channel", next(iter(sides)))
        require(name in sides, channels.WHO_SETS)
        shown[name] = WebhookForm(request.POST, auto_id=f"{name}-%s")
        if _act(request, seat, sides[name], shown[name]):
            return redirect("umpire:discord", seat.campaign.slug)
    panels = [
        _panel(seat, side) | {"key": name, "form": shown[name]} for name, side in sides.items()
    ]
    return page(request, seat, "umpire/desk/discord.html", {"panels": panels})


def _act(request: HttpRequest, seat: Seat, side: Side | None, form: WebhookForm) -> bool:
    seen = request.POST.get("seen", "")
    if request.POST.get("do") == "disconnect":
        with answering(request, "The channel is disconnected."):
            channels.disconnect(seat, side, seen=seen)
    elif request.POST.get("do") == "test":
        with answering(request, "A message should appear in the channel in a few seconds."):
            channels.send_test(seat, side)
    elif form.is_valid():
        try:
            channels.connect(seat, side, form.cleaned_data["address"], seen=seen)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            return False
        messages.success(
            request, "Saved. A greeting should appear in the channel in a few seconds."
        )
    else:
        return False
    return True


def _panel(seat: Seat, side: Side | None) -> dict[str, Any]:
    webhook = channels.webhook_of(seat, side)
    return {
        "side": side,
        "name": channels.name_of(seat.campaign, side),
        "webhook": webhook,
        "version": webhook.version if webhook else NOT_SET,
        "connected": bool(webhook and webhook.path),
        "waiting": outbox.waiting().filter(webhook=webhook).count() if webhook else 0,
    }
