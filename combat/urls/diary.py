from django.urls import path

from combat.views.battles import battles

app_name = "diary"
urlpatterns = [path("", battles, name="availability")]
