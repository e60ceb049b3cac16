from django.urls import path

from umpire.views import edits, rollback

patterns = [
    path("c/<slug:slug>/webmaster/edit/", edits.edit, name="edit"),
    path("c/<slug:slug>/webmaster/rollback/", rollback.rollback, name="rollback"),
]
