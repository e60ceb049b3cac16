from django.urls import path

from combat.views import diary

app_name = "diary"
urlpatterns = [
    path("", diary.availability, name="availability"),
    path("renew/", diary.renew, name="renew"),
    path("<slug:key>.ics", diary.feed, name="feed"),
]
