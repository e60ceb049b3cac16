from django.urls import URLPattern, include, path

from scenarios import views
from scenarios.checks import views as checks
from scenarios.editing import views as changes
from scenarios.generating.views import from_a_place
from scenarios.importing import views as imports
from scenarios.maps import thumbnails
from scenarios.maps import views as maps
from scenarios.settings import views as settings
from scenarios.settings.sections import SECTIONS

app_name = "scenarios"

of_a_draft: list[URLPattern] = [
    path("", maps.editor, name="map"),
    path("drawing/", maps.redrawn, name="drawing"),
    path("picture/<slug:digest>/", maps.picture, name="picture"),
    path("thumbnail.svg", thumbnails.of_draft, name="thumbnail"),
    path("do/<slug:name>/", changes.operate, name="operation"),
    path("undo/", changes.travel, {"steps": -1}, name="undo"),
    path("redo/", changes.travel, {"steps": 1}, name="redo"),
    path("forces/", settings.forces, name="forces"),
    path("formations/<slug:key>/", settings.formation, name="formation"),
    path("units/<slug:key>/", settings.unit, name="unit"),
    path("units/<slug:key>/place/", settings.place_unit, name="place-unit"),
    *(path(f"{name}/", settings.section, {"name": name}, name=name) for name in SECTIONS),
    path("options/<slug:name>/", settings.option, name="option"),
    path("review/", checks.review, name="review"),
    path("problems/", checks.problems, name="problems"),
    path("balance/", checks.trial, name="balance"),
    path("import/", imports.into_draft, name="import-into"),
    path("import/template.<slug:suffix>", imports.own_template, name="import-template"),
    path("copy/", views.copy, name="copy"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete, name="delete"),
    path("restore/", views.restore, name="restore"),
    path("discard/", views.discard, name="discard"),
]

urlpatterns = [
    path("", views.library, name="library"),
    path("place/", from_a_place, name="place"),
    path("ground.css", maps.ground_style, name="ground-style"),
    path("shipped/<slug:key>/copy/", views.copy_shipped, name="copy-shipped"),
    path("shipped/<slug:key>/download/", views.download_shipped, name="download-shipped"),
    path("shipped/<slug:key>/thumbnail.svg", thumbnails.of_shipped, name="shipped-thumbnail"),
    path("shipped/<slug:key>/ground.svg", thumbnails.ground_of_shipped, name="shipped-ground"),
    path("import/", imports.into_new, name="import"),
    path("import/<uuid:key>/", imports.preview, name="import-preview"),
    path("import/template.<slug:suffix>", imports.standard_template, name="import-template"),
    path("<int:id>/", include(of_a_draft)),
]
