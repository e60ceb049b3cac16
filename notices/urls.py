from django.urls import path

from notices import views
from notices.discord import views as discord_views
from notices.mail import views as mail_views

app_name = "notices"
urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/<int:notice_id>/", views.follow, name="follow"),
    path("inbox/preferences/", mail_views.choose_topics, name="preferences"),
    path("inbox/mentions/", discord_views.choose_mentions, name="mentions"),
    path("unsubscribe/<str:token>/", mail_views.unsubscribe, name="unsubscribe"),
    path("site/mail/", mail_views.set_up, name="mail-setup"),
]
