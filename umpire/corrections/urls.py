from django.urls import path

from umpire.corrections import edit_views, rollback_views

patterns = [
    path("c/<slug:slug>/webmaster/edit/", edit_views.edit, name="edit"),
    path("c/<slug:slug>/webmaster/rollback/", rollback_views.rollback, name="rollback"),
]
