"""A user's mail address, and getting back into an account."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import limits, tickets
from accounts.form_safety import double_clicks
from accounts.form_safety.confirmation import ConfirmingForm
from accounts.form_safety.double_clicks import once
from accounts.models import Purpose, Ticket, User
from accounts.views import dead_link, link_to, sparing_guesses, user_of, user_to_change
from accounts.visits import posted
from campaign.models import Campaign
from campaign.pages import answering
from campaign.permissions import seat_of
from campaign.refusal import explaining, refusing
from notices.mail import sending
from recruiting import addresses, resets
from recruiting.account_forms import AddressForm, ForgottenForm


@login_required
@once
def address(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if "remove" in request.POST:
        with (
            answering(request, "You will get no more mail."),
            user_to_change(request, user.pk) as user,
        ):
            addresses.remove(user, shown=request.POST["remove"] or user.email)
        return redirect("recruiting:address")
    form = AddressForm(user, posted(request))
    if form.is_valid():
        with explaining(form):
            addresses.ask_to_confirm(user, form.cleaned_data["address"])
            return redirect("recruiting:address")
    context = {"form": form, "awaited": addresses.awaited(user), "can_mail": sending.is_set_up()}
    return render(request, "recruiting/address.html", context)


@login_not_required
@once
@sparing_guesses
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a click, since mail programs open links by themselves."""
    ticket = tickets.find(token, Purpose.ADDRESS)
    if ticket is None:
        return dead_link(request, "Your profile shows your address, and can send another link.")
    if request.method == "POST":
        addresses.confirm(ticket)
        messages.success(request, f"{ticket.address} is confirmed.")
        return redirect("umpire:home")
    return render(request, "recruiting/confirm.html", {"ticket": ticket})


@login_not_required
@once
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request))
    if form.is_valid():
        if limits.RESETS_FROM.allows(limits.client_of(request)):
            resets.mail_links(form.cleaned_data["who"])
            messages.success(
                request, "If that account has a confirmed address, a link is on its way."
            )
            return redirect("recruiting:forgotten")
        form.add_error(None, addresses.TOO_MUCH_MAIL)
    return render(
        request, "recruiting/forgotten.html", {"form": form, "can_mail": sending.is_set_up()}
    )


@login_not_required
@once
@sparing_guesses
def reset(request: HttpRequest, token: str) -> HttpResponse:
    ticket = resets.find(token)
    if ticket is None:
        return dead_link(request, "Ask for another from the sign-in page.")
    form = SetPasswordForm(ticket.user, posted(request))
    if form.is_valid():
        with explaining(form):
            resets.reset(ticket, form.cleaned_data["new_password1"])
            login(request, ticket.user)
            messages.success(request, "Your password is changed, and you are signed in.")
            return redirect("umpire:home")
    return render(request, "recruiting/reset.html", {"form": form, "ticket": ticket})


@never_cache
@login_required
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    maker, link = user_of(request), ""
    person = get_object_or_404(User, pk=user_id, unclaimed=False)
    seats = (seat_of(maker, campaign) for campaign in Campaign.objects.filter(posts__user=person))
    if not (maker.is_superuser or any(seat.may_umpire() for seat in seats)):
        raise Http404
    with user_to_change(request, person.pk) as person:
        earlier = resets.copied_link(person)
        form = ConfirmingForm(posted(request), initial={"seen": earlier.pk if earlier else 0})
        if form.is_valid() and form.confirms(_link_warnings(form, maker, earlier)):
            with refusing(request):
                link = link_to(request, resets.make_link(maker, person))
    objection = resets.objection(maker, person)
    others = resets.who_may_help(person) if objection else []
    context: dict[str, object] = {
        "person": person,
        "link": link,
        "objection": objection,
        "others": others,
    }
    context |= {"form": form, "earlier": earlier, "can_mail": sending.is_set_up()}
    return render(request, "recruiting/reset_link.html", context)


def _link_warnings(form: ConfirmingForm, maker: User, earlier: Ticket | None) -> list[str]:
    """The first link of a double click is never shown, so the second may end it unasked."""
    if not (earlier and form.is_outdated()):
        return []
    age = timezone.now() - (earlier.expires_at - tickets.LIFE)
    if earlier.maker == maker and age < double_clicks.LIFE:
        return []
    return [f"{earlier.maker} made a link after you opened this page. A new one would end it."]
