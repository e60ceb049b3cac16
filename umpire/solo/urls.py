from django.urls import path

from umpire.solo import views

patterns = [
    path("solo/", views.play_alone, name="solo"),
    path("solo/<slug:game>/delete/", views.delete, name="solo-delete"),
    path("site/solo/", views.site_settings, name="solo-settings"),
]
