from django.urls import path

from recruiting.views import applications, invitations, people, recovery, taking_over

IN = "c/<slug:slug>/"

app_name = "recruiting"
urlpatterns = [
    path("accounts/address/", recovery.address, name="address"),
    path("accounts/address/<slug:token>/", recovery.confirm, name="confirm"),
    path("accounts/reset/", recovery.forgotten, name="forgotten"),
    path("accounts/reset/<slug:token>/", recovery.reset, name="reset"),
    path("site/people/", people.everyone, name="people"),
    path("site/people/<int:user_id>/", people.person, name="person"),
    path("site/people/<int:user_id>/reset-link/", recovery.reset_link, name="reset-link"),
    path("join/<slug:token>/", invitations.join, name="join"),
    path(IN + "invitations/", invitations.listed, name="invitations"),
    path(IN + "invitations/<int:invitation_id>/revoke/", invitations.revoke, name="revoke"),
    path(IN + "apply/", applications.apply, name="apply"),
    path(IN + "applications/", applications.pending, name="applications"),
    path(IN + "applications/<int:application_id>/accept/", applications.accept, name="accept"),
    path(IN + "applications/<int:application_id>/decline/", applications.decline, name="decline"),
    path("applications/<int:application_id>/withdraw/", applications.withdraw, name="withdraw"),
    path(IN + "formations/<slug:key>/take-over/", taking_over.take_over, name="take-over"),
]
