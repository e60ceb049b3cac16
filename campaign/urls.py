from django.urls import path

from campaign.history import record_views, turn_views
from campaign.history.ending import views as ending
from campaign.history.replay import views as replay
from campaign.maps import previews, thumbnails
from campaign.maps import views as maps
from campaign.maps.annotations import views as annotations
from campaign.reference import views as reference
from campaign.roster import views as roster

app_name = "campaign"
urlpatterns = [
    # "map", the campaign's own address, is in fulda/urls.py, since it can take orders.
    path("ground/<slug:digest>.svg", maps.ground, name="ground"),
    path("stages/<int:stage_id>/", maps.strategic_map, name="stage"),
    path("stages/<int:stage_id>/hex/", maps.hex_details, name="hex"),
    path("stages/<int:stage_id>/search/", maps.matches, name="search"),
    path("stages/<int:stage_id>/map.png", maps.picture, name="picture"),
    path("stages/<int:stage_id>/preview.png", previews.of_stage, name="preview"),
    path("thumbnail.svg", thumbnails.thumbnail, name="thumbnail"),
    path("annotation-layer/", annotations.layer, name="annotation-layer"),
    path("annotations/", annotations.listing, name="annotations"),
    path("annotations/<slug:annotation>/", annotations.change, name="annotation"),
    path("annotations/<slug:annotation>/erase/", annotations.erase, name="erase-annotation"),
    path("annotations/<slug:annotation>/restore/", annotations.restore, name="restore-annotation"),
    path("turns/", turn_views.latest_report, name="turns"),
    path("turns/<int:number>/", turn_views.report, name="turn"),
    path("turns/<int:number>/turn.json", turn_views.turn_file, name="turn-file"),
    path("turns/<int:number>/preview.png", previews.of_turn, name="turn-preview"),
    path("log/", turn_views.log, name="log"),
    path("overview/", record_views.overview, name="overview"),
    path("replay/", replay.replay, name="replay"),
    path("replay/<slug:step>/", replay.replay, name="replay-step"),
    path("replay/<slug:step>/frame/", replay.frame, name="replay-frame"),
    path("replay/<slug:step>/sketch.svg", replay.sketch, name="replay-sketch"),
    path("replay.gif", replay.animation, name="animation"),
    path("ending/", ending.ending, name="ending"),
    path("history/", ending.history, name="history"),
    path("formations/<slug:key>/", record_views.formation, name="formation"),
    path("rules/", reference.rules, name="rules"),
    path("calculator/", reference.calculator, name="calculator"),
    path("roster/", roster.posts, name="roster"),
    path("roster/<int:post_id>/", roster.one_post, name="post"),
    path("roster/<int:post_id>/swap/", roster.swap, name="swap"),
    path("roster/<int:post_id>/dismiss/", roster.dismiss, name="dismiss"),
    path("roster/<slug:key>/absence/", roster.absence, name="absence"),
]
