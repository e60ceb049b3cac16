"""The page where a user gives their Discord id, and chooses whether to be mentioned."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import discord
from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from accounts.views import user_to_change
from accounts.visits import account_of, posted
from notices.models import MentionSetting

USER_ID = re.compile(r"(?:<@!?|https://discord(?:app)?\.com/users/)?([1-9][0-9]{16,19})[>/]?")
"""Alone, as a mention, or as a link to a profile."""


class MentionForm(ConflictCheckedForm, forms.ModelForm[MentionSetting]):
    discord_id = forms.CharField(
        label="Your Discord user ID",
        required=False,
        max_length=80,
        widget=forms.TextInput({"inputmode": "numeric"}),
        help_text="In Discord’s settings, turn on Developer Mode under Advanced. "
        "Then open your own profile and choose Copy User ID.",
    )

    class Meta:
        model = MentionSetting
        fields = ["discord_id", "wanted"]
        labels = {"wanted": "Mention me when something is mine to do"}

    def __init__(self, *args: Any, linked: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if linked:
            del self.fields["discord_id"]

    def clean_discord_id(self) -> str:
        if not (typed := self.cleaned_data["discord_id"]):
            return ""
        found = USER_ID.fullmatch(typed)
        if not found or int(found[1]) >= 2**64:
            raise forms.ValidationError(
                "A user ID is a number of 17 to 20 digits, not your name on Discord."
            )
        return found[1]

    def clean(self) -> None:
        if self.cleaned_data.get("wanted") and self.cleaned_data.get("discord_id") == "":
            self.add_error("discord_id", "Give your ID to be mentioned, or clear the box below.")


@login_required
def choose_mentions(request: HttpRequest) -> HttpResponse:
    offer = discord.Offer(request)
    with user_to_change(request, account_of(request).pk) as user:
        setting = MentionSetting.objects.filter(user=user).first() or MentionSetting(user=user)
        form = MentionForm(posted(request), instance=setting, linked=bool(offer.linked))
        if form.is_valid():
            will = "will" if form.save().wanted else "will not"
            messages.success(request, f"Saved. You {will} be mentioned on Discord.")
            return redirect("notices:mentions")
    return render(request, "notices/mentions.html", {"form": form, "discord": offer})
