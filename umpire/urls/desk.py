from django.urls import path

from umpire.views import battles, controls, home, records, webmaster

patterns = [
    path("", home.home, name="home"),
    path("c/<slug:slug>/duties/", home.duties, name="duties"),
    path("c/<slug:slug>/webmaster/", webmaster.desk, name="desk"),
    path("c/<slug:slug>/webmaster/battles/", battles.battle_settings, name="battle-settings"),
    path("c/<slug:slug>/webmaster/do/<slug:control>/", controls.control, name="control"),
    path("c/<slug:slug>/webmaster/requests/<int:decision_id>/", controls.answer, name="answer"),
    path("c/<slug:slug>/requests/", controls.requests, name="requests"),
    path("c/<slug:slug>/conduct/", records.conduct, name="conduct"),
    path("c/<slug:slug>/conduct/<int:user_id>/warn/", records.warn, name="warn"),
    path("c/<slug:slug>/conduct/<int:user_id>/drop/", records.drop, name="drop"),
    path(
        "c/<slug:slug>/battles/<int:stage_id>/<slug:place>/ruling/", battles.ruling, name="ruling"
    ),
]
