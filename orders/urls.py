from django.urls import path

from orders.plans import views as plans
from orders.sandbox import views as sandbox
from orders.sheets import joint_views
from orders.sheets import views as sheet

app_name = "orders"
urlpatterns = [
    path("orders/", plans.current_plans, name="current"),
    path("orders/all/", joint_views.together, name="all"),
    path("orders/<int:stage_id>/", plans.plans, name="plans"),
    path("orders/<int:stage_id>/<slug:key>/", sheet.sheet, name="sheet"),
    path("orders/<int:stage_id>/<slug:key>/review/", sheet.review, name="review"),
    path("sandbox/", sandbox.choose_stage, name="current-sandbox"),
    path("sandbox/<int:stage_id>/", sandbox.sandbox, name="sandbox"),
]
