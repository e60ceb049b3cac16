"""Making a campaign."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.pages import posted, signed_in
from campaign.refusal import Refused
from campaign.seats import require
from umpire import founding
from umpire.founding_forms import CampaignForm
from wargame.formats.library import shipped_file


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    assert user
    require(founding.may_start_campaigns(user), "Only a webmaster may start a campaign.")
    form = CampaignForm(posted(request))
    if form.is_valid():
        title, public = form.cleaned_data["title"], form.cleaned_data["public"]
        file = shipped_file(form.cleaned_data["scenario"])
        try:
            begun = founding.start_campaign(
                user, file, title=title, week=form.week(), public=public
            )
        except Refused as refusal:
            form.add_error("title", str(refusal))
        else:
            messages.success(
                request,
                f"{begun} has begun. Now appoint its commanders. Then, on the Webmaster page, "
                "set how many battles are played each turn.",
            )
            return redirect("campaign:roster", begun.slug)
    return render(request, "umpire/new_campaign.html", {"form": form})
