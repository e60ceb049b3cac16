from django.urls import path

from personnel.medals import views as medals
from personnel.records import views as records

MEDALS = "c/<slug:slug>/medals/"
AWARD = f"{MEDALS}<int:award_id>/"

app_name = "personnel"
urlpatterns = [
    path("people/<int:user_id>/", records.record, name="record"),
    path(MEDALS, medals.medals, name="medals"),
    path(f"{MEDALS}recommend/", medals.recommend, name="recommend"),
    path(f"{MEDALS}award/", medals.give, name="give"),
    path(AWARD, medals.award, name="award"),
    path(f"{AWARD}decline/", medals.decline, name="decline"),
    path(f"{AWARD}revoke/", medals.revoke, name="revoke"),
    path(f"{AWARD}withdraw/", medals.withdraw, name="withdraw"),
]
