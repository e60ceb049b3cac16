from typing import Any

from django import forms
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
    UsernameField,
)

from accounts import browsers, limits
from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from accounts.models import User
from accounts.zones import zone_choices

WAIT = "Wait 15 minutes."


def _zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [("", "Each campaign's own zone"), *zone_choices()],
        required=False,
        help_text="Every deadline is shown in this zone.",
        widget=forms.Select(attrs={"data-guess-zone": True}),
    )


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """Wrong passwords count alike whether or not the name is in use."""
        if self.errors or not self.request:
            return self.cleaned_data
        name, client = self.cleaned_data["username"].casefold(), limits.client_of(self.request)
        user = User.objects.filter(folded=name).first()
        # With the stored password, so that a new one starts with no wrong guesses against it.
        account = name, user.password if user else ""
        if user and browsers.is_known_to(self.request, user):
            counting = limits.guessing(WAIT, (limits.PASSWORDS, "known browser", account))
        else:
            counting = limits.guessing(
                "Wait a while, use a browser in which you have signed in before, or reset yours.",
                (limits.PASSWORDS, account, client),
                (limits.PASSWORDS_FROM, client),
                (limits.PASSWORDS_FOR, account),
            )
        with counting:
            return super().clean()


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        """Only the password: hashing is slow, and the rest of the row may change meanwhile."""
        user: User = super().save(commit=False)
        user.save(update_fields=["password"])
        return user


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        require_own_password(self.user, password)
        return password


def own_password_field() -> forms.CharField:
    return forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


def require_own_password(user: AbstractBaseUser, password: str) -> None:
    """For a form that a borrowed browser must not be enough to send."""
    with limits.guessing(WAIT, (limits.PASSWORDS, user.pk, user.password)):
        if not user.check_password(password):
            raise forms.ValidationError("That is not your password.")


class SignUpForm(UserCreationForm[User]):
    time_zone = _zone_field()

    class Meta:
        model = User
        fields = ["username", "name", "time_zone"]
        # It is checked in its normal form, which is what is stored and can be far longer.
        field_classes = {"username": UsernameField}
        help_texts = {"username": "For signing in: letters, digits and @ . + - _ only."}


class NewcomerForm(forms.ModelForm[User]):
    """For someone who signs in with Discord, and so needs no password."""

    time_zone = _zone_field()

    class Meta(SignUpForm.Meta):
        pass


class ProfileForm(ConflictCheckedForm, forms.ModelForm[User]):
    time_zone = _zone_field()

    class Meta:
        model = User
        fields = ["name", "time_zone"]
