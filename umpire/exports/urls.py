from django.urls import path

from umpire.exports import views

patterns = [
    path("campaigns/import/", views.import_archive, name="import-archive"),
    path("site/backup/", views.backup, name="backup"),
    path("c/<slug:slug>/archive/", views.archive, name="archive"),
    path(
        "c/<slug:slug>/spreadsheets/<slug:table>.<slug:extension>",
        views.spreadsheet,
        name="spreadsheet",
    ),
]
