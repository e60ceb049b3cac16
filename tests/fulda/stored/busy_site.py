"""A site with a row in every table, caught in mid-week."""

from datetime import timedelta
from random import Random

from django.apps import apps
from django.conf import settings

from accounts import discord, limits
from accounts.models import User
from api import tokens
from campaign import clock
from campaign.models import Role
from campaign.roster import appointments, channels
from combat.models import Diary
from notices import inbox
from notices.mail import preferences
from notices.models import Enclosure, MailServer
from notices.topics import Topic
from recruiting import applications, invitations, resets
from scenarios.checks import balance
from scenarios.importing import uploads
from tests.scenarios.authors import Author, picture
from tests.umpire.archives.campaigns import storied
from tests.war import War, one_co_each
from umpire.models import Outage, SoloSettings
from umpire.uptime import outages
from wargame.formats.library import shipped_file
from wargame.rulebook.sides import Side

PASSWORD = "a long passphrase"


def fill(travel):
    """Returns what its people hold outside the database, and its campaigns."""
    settings.ALLOWED_HOSTS.append("testserver")
    small = storied(travel)
    foggy = under_fog(travel)
    keys = accounts_of(small) | recruits_for(small) | {"now": clock.now().isoformat()}
    notices_of(small)
    a_scenario_in_the_making()
    outages.beat()
    SoloSettings.current().save()
    Outage.objects.create(began_at=foggy.campaign.began_at, ended_at=foggy.campaign.began_at)

    ours = (m for m in apps.get_models() if not m.__module__.startswith(("django.", "allauth.")))
    assert not [model for model in ours if not model._base_manager.exists()]
    return keys, {"small": small, "foggy": foggy}


def under_fog(travel):
    """With optional rules, in turn 2's orders. It began earlier, so the clock does not move."""
    now, scenario = clock.now(), shipped_file("budapest-relief")
    scenario["rules"]["options"] |= {"fog": {}}
    travel(now - timedelta(days=9))
    war = War(travel, scenario, cast=one_co_each(scenario))
    war.play_at_random(1)
    war.order_at_random(Random(1))
    travel(now)
    return war


def accounts_of(war):
    co = User.objects.get(username="co")
    co.set_password(PASSWORD)
    co.email, co.email_confirmed, co.time_zone = "co@example.org", True, "Europe/Berlin"
    co.save()
    discord.link(co, "1234", "co")
    limits.PASSWORDS.allows("co", "192.0.2.1")
    return {
        "password": PASSWORD,
        "session": war.client("co").cookies["sessionid"].value,
        "api_token": tokens.make(co, "bot", read_only=False),
        "feed": Diary.objects.create(user=co, hours=[19, 20], zone=co.time_zone).feed_key,
        "reset": resets.make_link(war.seat("webmaster").user, war.seat("xo").user),
        "unsubscribe": preferences.unsubscribe_url(co),
    }


def recruits_for(war):
    vacancy = appointments.opening(war.campaign, Role.CO, war.formation("panzer"))
    invitations.invite(war.seat("webmaster"), vacancy)
    applications.apply(war.seat("stranger"), vacancy, "I know the ground.")
    return {"invitation": war.campaign.invitations.get().get_absolute_url()}


def notices_of(war):
    MailServer.objects.create(host="mail.invalid", sender="fulda@example.org")
    channels.connect(war.seat("co"), Side.RED, "1/stand-in")
    preferences.unsubscribe(war.seat("co").user, [Topic.REMINDERS])
    inbox.is_first_telling("stored", clock.now())
    Enclosure.objects.create(key="0:", lines=["A line."], picture=b"\x89PNG")


def a_scenario_in_the_making():
    author = Author()
    author.do("picture", picture=picture())
    author.do("town", where="F6", name="Neustadt", mode="place")
    balance.begin(author.draft, 10)
    cells = b"Side,Formation,Unit,Kind,Hex,T80\nred,Guards,1st,division,E4,100\n"
    uploads.receive(author.user, author.draft, "forces.csv", cells, {})
