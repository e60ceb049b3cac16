from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import views
from accounts.discord import views as discord
from accounts.resending import views as resending

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-in/and-resend/", resending.sign_in, name="sign-in-and-resend"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign-out"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("first-run/<slug:token>/", views.first_run, name="first-run"),
    path("profile/", views.profile, name="profile"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("discord/", discord.leave, name="discord"),
    path("discord/callback/", discord.come_back, name="discord-callback"),
    path("discord/sign-up/", discord.sign_up, name="discord-sign-up"),
    path("discord/unlink/", discord.unlink, name="discord-unlink"),
    path("discord/setup/", discord.set_up, name="discord-setup"),
]
