from django.urls import path

from combat.diary import views

app_name = "diary"
urlpatterns = [
    path("", views.availability, name="availability"),
    path("renew/", views.renew, name="renew"),
    path("<slug:key>.ics", views.feed, name="feed"),
]
