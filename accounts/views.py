from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from accounts.first_run import opens_setup
from accounts.forms import ProfileForm, SignUpForm
from accounts.models import User


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:profile")
    success_message = "Your password is changed."


def sign_up(request: HttpRequest) -> HttpResponse:
    return _create_account(request, owner=False)


@transaction.atomic
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_setup(token):
        raise Http404
    return _create_account(request, owner=True)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(username=request.user.get_username())
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your profile is saved.")
        return redirect("accounts:profile")
    return render(request, "accounts/profile.html", {"form": form})


def _create_account(request: HttpRequest, *, owner: bool) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = SignUpForm(data, instance=User(is_superuser=owner))
    if form.is_valid():
        try:
            with transaction.atomic():
                user = form.save()
        except IntegrityError:  # in another case, or by a repeated click
            form.add_error("username", "A user with that username already exists.")
        else:
            login(request, user)
            return redirect("umpire:home")
    return render(request, "accounts/sign_up.html", {"form": form, "owner": owner})
