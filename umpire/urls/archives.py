from django.urls import path

from umpire.views import archives

patterns = [
    path("campaigns/import/", archives.import_archive, name="import-archive"),
    path("site/backup/", archives.backup, name="backup"),
    path("c/<slug:slug>/archive/", archives.archive, name="archive"),
    path(
        "c/<slug:slug>/spreadsheets/<slug:table>.<slug:extension>",
        archives.spreadsheet,
        name="spreadsheet",
    ),
]
