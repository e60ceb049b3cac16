from django.urls import path

from recruiting.views import taking_over

app_name = "recruiting"
urlpatterns = [
    path("c/<slug:slug>/formations/<slug:key>/take-over/", taking_over.take_over, name="take-over"),
]
