from django.urls import path

from scenarios.views import imports

urlpatterns = [
    path("import/", imports.into_new, name="import"),
    path("import/<uuid:key>/", imports.preview, name="import-preview"),
    path("import/template.<slug:suffix>", imports.standard_template, name="import-template"),
    path("<int:id>/import/", imports.into_draft, name="import-into"),
    path("<int:id>/import/template.<slug:suffix>", imports.own_template, name="import-template"),
]
