from django.urls import include, path

from fulda import urls
from fulda.demo import views

urlpatterns = [
    path("demo/sign-in/", views.sign_in, name="demo-sign-in"),
    path("demo/solo/", views.play_alone, name="demo-solo"),
    path("demo/jump/", views.jump, name="demo-jump"),
    path("demo/battle/", views.jump_to_battle, name="demo-battle"),
    path("", include("fulda.urls")),
]

handler400, handler500 = urls.handler400, urls.handler500
