from django.urls import path

from campaign.views import maps, records, reference, roster, turns

app_name = "campaign"
urlpatterns = [
    path("", maps.strategic_map, name="map"),
    path("ground/<slug:digest>.svg", maps.ground, name="ground"),
    path("stages/<int:stage_id>/", maps.strategic_map, name="stage"),
    path("stages/<int:stage_id>/hex/", maps.hex_details, name="hex"),
    path("stages/<int:stage_id>/map.png", maps.picture, name="picture"),
    path("turns/", turns.latest_report, name="turns"),
    path("turns/<int:number>/", turns.report, name="turn"),
    path("turns/<int:number>/turn.json", turns.turn_file, name="turn-file"),
    path("log/", turns.log, name="log"),
    path("overview/", records.overview, name="overview"),
    path("formations/<slug:key>/", records.formation, name="formation"),
    path("rules/", reference.rules, name="rules"),
    path("calculator/", reference.calculator, name="calculator"),
    path("roster/", roster.posts, name="roster"),
    path("roster/<int:post_id>/", roster.one_post, name="post"),
    path("roster/<int:post_id>/swap/", roster.swap, name="swap"),
    path("roster/<int:post_id>/dismiss/", roster.dismiss, name="dismiss"),
    path("roster/<slug:key>/absence/", roster.absence, name="absence"),
]
