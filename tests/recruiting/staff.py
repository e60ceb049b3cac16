"""People and mail for the tests of staffing."""

import re

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Role
from campaign.roster import appointments
from notices import outbox
from notices.models import MailServer

PASSWORD = "a long passphrase"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def user(name):
    return User.objects.get_or_create(username=name)[0]


def posts(war, who):
    return [str(post) for post in war.seat(who).posts]


def make_webmaster(war, who):
    appointments.appoint(war.seat("webmaster"), user(who), Role.WEBMASTER)


def relieve(war, who):
    appointments.dismiss(war.seat("webmaster"), war.seat(who).posts[0].pk)


def approve(war):
    (request,) = acts.waiting(war.campaign)
    acts.approve(war.seat("webmaster"), request.pk)


def set_up_mail():
    """Letters stay in the outbox, since no test here runs its sweep."""
    server = MailServer.current()
    server.host = "127.0.0.1"
    server.save()


def letters_to(address):
    return [letter.text for letter in outbox.waiting().filter(to=address).order_by("pk")]


def link_in(text):
    return re.search(r"http://[^/]+(/(?:join|accounts/reset|accounts/address)/[\w-]+/)", text)[1]
