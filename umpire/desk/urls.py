from django.urls import path

from umpire.conduct import views as records
from umpire.desk import battle_views, control_views
from umpire.desk import views as webmaster
from umpire.home import views

patterns = [
    path("", views.home, name="home"),
    path("c/<slug:slug>/duties/", views.duties, name="duties"),
    path("c/<slug:slug>/webmaster/", webmaster.desk, name="desk"),
    path("c/<slug:slug>/webmaster/battles/", battle_views.battle_settings, name="battle-settings"),
    path("c/<slug:slug>/webmaster/games/", battle_views.games, name="games"),
    path("c/<slug:slug>/webmaster/do/<slug:control>/", control_views.control, name="control"),
    path(
        "c/<slug:slug>/webmaster/requests/<int:decision_id>/", control_views.answer, name="answer"
    ),
    path("c/<slug:slug>/requests/", control_views.requests, name="requests"),
    path("c/<slug:slug>/conduct/", records.conduct, name="conduct"),
    path("c/<slug:slug>/conduct/<int:user_id>/warn/", records.warn, name="warn"),
    path("c/<slug:slug>/conduct/<int:user_id>/drop/", records.drop, name="drop"),
    path(
        "c/<slug:slug>/battles/<int:stage_id>/<str:place>/ruling/",
        battle_views.ruling,
        name="ruling",
    ),
]
