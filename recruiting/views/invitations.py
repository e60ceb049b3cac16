"""Making and revoking invitations, and the page that an invitation's link opens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts import discord
from accounts import views as accounts
from accounts.form_safety.double_clicks import once
from accounts.forms import SignUpForm
from accounts.visits import posted, signed_in
from accounts.zones import own_zone
from campaign.approvals import acts
from campaign.models import Role
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster, seat_of
from campaign.refusal import explaining, refusing
from recruiting import invitations
from recruiting.forms import InvitationForm
from recruiting.models import Invitation
from recruiting.views.applications import application_page


@once
@seated
def listed(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    latest, key = seat.campaign.invitations.first(), request.GET.get("formation")
    initial = {"after": latest.pk if latest else 0, "formation": key, "role": key and Role.CO}
    form = InvitationForm(seat.campaign, posted(request), initial=initial)
    if form.is_valid():
        with explaining(form):
            address, after = form.cleaned_data["address"], form.cleaned_data["after"]
            decision = invitations.invite(seat, form.post, address=address, after=after)
            done = f"The invitation is on its way to {address}." if address else "Copy the link."
            acknowledge(request, decision, done)
            return redirect("recruiting:invitations", seat.campaign.slug)
    rows = [
        {
            "invitation": each,
            "link": each.maker == seat.user and accounts.link_to(request, each.get_absolute_url()),
            "needs_acceptance": each.role and invitations.needs_acceptance(each),
        }
        for each in invitations.open_invitations(seat.campaign)
        if invitations.is_open(each)
    ]
    context = {"form": form, "rows": rows, "life": invitations.LIFE}
    return page(request, seat, "recruiting/invitations.html", context)


@require_POST
@once
@seated
def revoke(request: HttpRequest, seat: Seat, invitation_id: int) -> HttpResponse:
    with refusing(request):
        decision = acts.perform(seat, invitations.Revoke(invitation=invitation_id))
        acknowledge(request, decision, "That link no longer works.")
    return redirect("recruiting:invitations", seat.campaign.slug)


@login_not_required
@once
@accounts.sparing_guesses
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it uses nothing up, since chat and mail programs open links by themselves."""
    user, invitation = signed_in(request), Invitation.objects.filter(token=token).first()
    if user and invitation and invitation.used_by == user:
        return _onward(seat_of(user, invitation.campaign))
    if invitation is None or not invitations.is_open(invitation):
        return accounts.dead_link(request, "Ask the campaign’s webmaster for another.")
    campaign = invitation.campaign
    if not own_zone(request):
        timezone.activate(campaign.scenario.week.zone)
    if user and not invitation.role:
        return application_page(request, seat_of(user, campaign))

    if not user and request.method == "POST" and "username" not in request.POST:
        return redirect_to_login(request.path)  # the page was opened while signed in

    form = None if user else SignUpForm(posted(request))
    if form:
        user = accounts.enroll(request, form)
    if user and request.method == "POST":
        if invitation.role:
            with refusing(request):
                if invitations.redeem(invitation, user, giving_up=request.POST.get("give_up", "")):
                    messages.success(request, f"Welcome. You are {invitation.post}.")
                else:
                    messages.success(request, "You have applied for the post. A webmaster decides.")
        return redirect(request.path)
    context = {
        "invitation": invitation,
        "to": campaign,
        "scenario": campaign.scenario,
        "needs_acceptance": invitations.needs_acceptance(invitation),
        "own": user and invitations.would_give_up(invitation, user),
        "form": form,
        "discord": discord.Offer(request),
    }
    return render(request, "recruiting/join.html", context)


def _onward(seat: Seat) -> HttpResponse:
    return redirect("umpire:catch-up", seat.campaign.slug) if seat.side else redirect("umpire:home")
