from django.urls import path

from orders.command_map import review_views as reviews
from orders.command_map import views as sheets
from orders.first_order import views as guide
from orders.plans import views as plans
from orders.sandbox import views as sandbox

app_name = "orders"
urlpatterns = [
    path("orders/", plans.current_plans, name="current"),
    path("orders/all/", sheets.all_sheets, name="all"),
    path("orders/all/review/", reviews.review_all, name="review-all"),
    path("orders/guide/skip/", guide.skip, name="skip-guide"),
    path("orders/<int:stage_id>/", plans.plans, name="plans"),
    path("orders/<int:stage_id>/<slug:key>/", sheets.sheet, name="sheet"),
    path("orders/<int:stage_id>/<slug:key>/review/", reviews.review, name="review"),
    path("stages/<int:stage_id>/window/", plans.map_window, name="map-window"),
    path("sandbox/", sandbox.choose_stage, name="current-sandbox"),
    path("sandbox/<int:stage_id>/", sandbox.sandbox, name="sandbox"),
]
