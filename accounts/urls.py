from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts import views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("first-run/<slug:token>/", views.first_run, name="first-run"),
    path("profile/", views.profile, name="profile"),
    path("password/", views.ChangePassword.as_view(), name="password"),
]
