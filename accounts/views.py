from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import discord, limits, tickets
from accounts.first_run import opens_setup
from accounts.form_safety.double_clicks import once
from accounts.forms import ChangePasswordForm, NewPasswordForm, ProfileForm, SignInForm, SignUpForm
from accounts.models import Purpose, User
from accounts.visits import account_of, posted

ENTRIES_SHOWN = 10
NO_FIRST_RUN = (
    "If the site has no owner yet, `fulda serve` prints a new link when it starts, "
    "and so does the command `ownerlink`."
)
LinkView = Callable[[HttpRequest, str], HttpResponse]


@method_decorator(once, name="dispatch")
class SignIn(auth.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(discord=discord.Offer(self.request), **kwargs)


@method_decorator(once, name="dispatch")
class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:profile")
    success_message = "Your password is changed."

    def get_form_class(self) -> Any:
        """Someone who came in through Discord has no old password to give."""
        has_one = user_of(self.request).has_usable_password()
        return ChangePasswordForm if has_one else NewPasswordForm

    def form_valid(self, form: Any) -> HttpResponse:
        tickets.cancel(form.user, Purpose.PASSWORD)
        form.user.entries.create(text="The password was changed.")
        return super().form_valid(form)


@login_not_required
@once
def sign_up(request: HttpRequest) -> HttpResponse:
    return _create_account(request, owner=False)


@login_not_required
@once
@transaction.atomic
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_setup(token):
        return dead_link(request, NO_FIRST_RUN)
    return _create_account(request, owner=True)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    with user_to_change(request, account_of(request).pk) as user:
        form = ProfileForm(posted(request), instance=user)
        if form.is_valid():
            form.save()
            messages.success(request, "Your profile is saved.")
            return redirect("accounts:profile")
    context = {"form": form, "entries": user.entries.all()[:ENTRIES_SHOWN]}
    return render(request, "accounts/profile.html", context | {"discord": discord.Offer(request)})


def user_of(request: HttpRequest) -> User:
    """For a view that requires one. It is a copy, which a faulty form is free to spoil."""
    return User.objects.get(username=request.user.get_username())


@contextmanager
def user_to_change(request: HttpRequest, user_id: int) -> Iterator[User]:
    """The account as it is now. For a post it is locked, so that a check of it holds."""
    users = User.objects.filter(unclaimed=False)
    if request.method != "POST":
        yield get_object_or_404(users, pk=user_id)
        return
    with transaction.atomic():
        yield get_object_or_404(users.select_for_update(no_key=True), pk=user_id)


def enroll(request: HttpRequest, form: forms.ModelForm[User]) -> User | None:
    """Make the account and sign it in, if the form is valid."""
    if not form.is_valid():
        return None
    if not limits.SIGN_UPS.allows(limits.client_of(request)):
        form.add_error(None, "Too many accounts have been made from your address. Try in an hour.")
        return None
    try:
        with transaction.atomic():
            user = form.save()
    except IntegrityError:  # in another case, or by someone else just now
        form.add_error("username", "A user with that username already exists.")
        return None
    login(request, user)
    return user


def next_page(request: HttpRequest) -> str:
    """Where someone was going before they had to sign in. It is never on another site."""
    wanted = request.POST.get("next") or request.GET.get("next") or ""
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours and wanted.isprintable() else ""


def link_to(request: HttpRequest, path: str) -> str:
    """For its reader to copy, at the address by which they themselves reach the site."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def sparing_guesses(view: LinkView) -> LinkView:
    """A client that has tried too many dead links is not told whether the next one is good."""

    @wraps(view)
    def wrapper(request: HttpRequest, token: str) -> HttpResponse:
        if limits.DEAD_LINKS.is_reached(limits.client_of(request)):
            return render(request, "accounts/too_many_links.html", status=429)
        return view(request, token)

    return wrapper


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    limits.DEAD_LINKS.allows(limits.client_of(request))
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)


def _create_account(request: HttpRequest, *, owner: bool) -> HttpResponse:
    data = posted(request)
    form = SignUpForm(data, instance=User(is_superuser=owner))
    if enroll(request, form):
        return redirect(next_page(request) or "umpire:home")
    context = {"form": form, "owner": owner, "next": next_page(request)}
    return render(request, "accounts/sign_up.html", context | {"discord": discord.Offer(request)})
