"""Filling a site with one of everything that an address or a form can name."""

from django.contrib.auth.hashers import make_password

from accounts import discord, tickets
from accounts.first_run import setup_token
from accounts.models import Purpose, User
from api import tokens
from campaign import clock
from campaign.approvals import acts
from campaign.history.timeline import turns_of
from campaign.maps.annotations import editing
from campaign.maps.drawing import ground_of
from campaign.models import Role
from campaign.permissions import seat_of
from campaign.roster import appointments, channels
from combat.exchanges import moving
from combat.missions import library, set_ups
from combat.missions.mission_changes import state_of
from combat.models import Diary, GameLog
from combat.reports.reporting import keep_screenshots
from combat.scheduling import arrangements
from combat.uploads import Sent
from notices import inbox
from notices.discord.payloads import path_of
from notices.mail import preferences
from notices.models import Notice
from recruiting import applications, invitations
from recruiting.models import Invitation
from scenarios import drafts
from scenarios.importing import uploads
from tests.access.cast import AUTHORS, SIGNED_IN
from tests.access.table import CELLS, PASSWORD, WEBHOOK
from tests.campaign.maps.annotations.pencil import draw
from tests.combat.arranging import SATURDAY
from tests.combat.fronts import THREE_FRONTS, settle
from tests.combat.losses.sending import TABLE, send_evidence
from tests.combat.mission_files import shelve
from tests.orders.standing.giving import submit
from tests.personnel.serving import award, recommend
from tests.recruiting.staff import make_webmaster, relieve, set_up_mail, user
from tests.scenarios.authors import Author, picture
from tests.umpire.solo.playing import allow, solo_game
from tests.war import CAST, SCENARIO, War
from umpire.clock import deadlines
from umpire.conduct import discipline
from umpire.corrections import edits
from umpire.desk import endings
from umpire.setup.founding import found_campaign
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.edits import Move

OURS = {"replaced": (Role.CO, "guards")} | CAST
THEIRS = {"neighbor": (Role.CO, "guards"), "foe": (Role.CO, "armor")}


def furnish(travel):
    """The names in the table, by the campaign or the person that they belong to."""
    names = {"site": {"first_run_link": setup_token()}}
    wars = (recruiting, ordering, picking, unopposed, arranging, exchanging, reported, elsewhere)
    for build in wars:
        names[build.__name__] = build(travel)
    names["site"] |= _authors_own("webmaster") | _of_the_site()
    names["elsewhere"] |= _authors_own("neighbor")
    allow()
    names["site"]["solo_game"] = solo_game("stranger").campaign.slug

    # Until here the webmaster was the owner too, as in every `War`.
    user("owner")
    User.objects.update(is_superuser=False, password=make_password(PASSWORD))
    User.objects.filter(username="owner").update(is_superuser=True)
    return names | {who: _personal(user(who)) for who in sorted(SIGNED_IN)}


# The campaigns. The clock stands still, and a webmaster resolves their stages.


def recruiting(travel):
    webmaster = User.objects.create(username="webmaster", is_superuser=True)
    campaign = found_campaign(webmaster, SCENARIO, title="Recruiting", week=Week(), public=True)
    for who, (role, key) in OURS.items():
        formation = campaign.formations.get(key=key)
        appointments.appoint(seat_of(webmaster, campaign), user(who), role, formation=formation)
    return {}


def ordering(travel):
    """Turn 2. The Guards have a draft, and a webmaster who plays for Blue has made a request."""
    war = _war(travel, "Ordering")
    _attack(war)
    war.report("co", None)
    resolve(war)
    war.draft("guards", g1="dig")
    submit(war, "armor", at_deadline=True)
    webmaster, player = war.seat("webmaster"), war.seat("player")
    channels.connect(war.seat("co"), Side.RED, path_of(WEBHOOK + "red"))
    channels.connect(war.seat("enemy"), Side.BLUE, path_of(WEBHOOK + "blue"))
    acts.perform(webmaster, discipline.Warn(user=player.user.pk), "Late again")
    draw(war, "enemy", "Blue’s", key="blues")
    draw(war, "co", "Bridge", key="bridge")
    editing.erase(war.seat("co"), draw(war, "co", "Gone", key="gone").key, 1)
    move = edits.preview(webmaster, Move("g3", hex_named("G4"))).words
    return (
        _staffing(war, "enemy-ally", "player", "stranger")
        | {
            "other_post": war.seat("ally").posts[0].pk,
            "ground": ground_of(war.campaign.scenario)[1],
            "move": move,
            "unit": "g2",
            "formation": "guards",
            "side": "red",
            "annotation": "bridge",
            "erased": "gone",
        }
        | _medals(war, "co", "player")
    )


def picking(travel):
    """There are more battles than may be played."""
    war = _war(travel, "Picking", THREE_FRONTS)
    settle(war, cap=1)
    _attack(war, g2="move-W")
    return _stages(war)


def unopposed(travel):
    """Blue has a player, but the computer commands for it."""
    red = {who: post for who, post in OURS.items() if not who.startswith("enemy")}
    war = _war(travel, "Unopposed", cast=red | {"enemy": (Role.PLAYER, "armor")})
    _attack(war)
    return _stages(war)


def arranging(travel):
    """Blue has sent its set-up file, and proposed a time."""
    war = _war(travel, "Arranging", SCENARIO | {"rules": {"options": {"set_up": {}}}})
    _attack(war)
    set_ups.send(war.dossier("enemy"), Sent("ambush.sce", b"ambush"), arrived=clock.now())
    arrangements.propose(war.dossier("enemy"), [SATURDAY])
    return _stages(war)


def exchanging(travel):
    """The battle is played by turn file. Each side has moved, and Red has Blue's file."""
    war = _war(travel, "Exchanging", SCENARIO | {"rules": {"options": {"correspondence": {}}}})
    _attack(war)
    war.give_a_mission()
    for number, (who, enemy) in enumerate([("co", "enemy"), ("enemy", "co")], 1):
        moving.send(war.dossier(who), Sent("a.bte", who.encode()), number, arrived=clock.now())
        moving.fetch(war.dossier(enemy), number)
    return _stages(war)


def reported(travel):
    """The battle has had two missions, and Blue has reported."""
    war = _war(travel, "Reported")
    _attack(war)
    return _battle(war, "co", "enemy")


def elsewhere(travel):
    """The neighbor's private campaign. It has one of everything, and none of our people."""
    war = _war(travel, "Elsewhere", cast=THEIRS, public=False)
    _attack(war, who="neighbor")
    names = _battle(war, "neighbor", "foe") | _staffing(war, "neighbor", "foe", "applicant")
    appointments.appoint(war.seat("webmaster"), user("friend"), Role.PLAYER, side="red")
    names |= _medals(war, "neighbor", "friend")
    relieve(war, "webmaster")
    return names | {"other_post": names["post"]}


def _war(travel, title, scenario=SCENARIO, cast=OURS, public=True):
    return War(travel, scenario | {"title": title}, cast=cast, public=public)


def _attack(war, **more):
    war.submit("guards", g1="move-W", **more)
    resolve(war)


def resolve(war):
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Everyone is done")


def _stages(war):
    stage, turns = war.stage, turns_of(war.campaign)
    return {
        "stage": stage.pk,
        "situation": stage.situation_id,
        "first_stage": turns[0].orders.pk,
        "orders": turns[-1].orders.pk,
        "battles": stage.battles_stage_id,
    }


def _battle(war, red, blue):
    war.give_a_mission()
    war.give_a_mission()
    mission = shelve(war, war.campaign.slug.encode())
    pictures = {who: Sent("dawn.png", b"\x89PNG\r\n\x1a\n" + who.encode()) for who in (red, blue)}
    for who, sent in pictures.items():
        keep_screenshots(war.dossier(who), [sent], [], arrived=clock.now())
    tables = {who: f"{TABLE}\n{who} in {war.campaign.slug}".encode() for who in (red, blue)}
    logs = {who: send_evidence(war, who, Sent("a.csv", table)) for who, table in tables.items()}
    war.report(blue, "blue", narrative="We held.")
    war.dossier(blue).row.reports.update(log=GameLog.objects.get(upload=logs[blue]))
    dossier = war.dossier(red)
    return _stages(war) | {
        "edition": dossier.row.edition,
        "seen": state_of(dossier),
        "attachment": dossier.row.attachment_id,
        "report": dossier.reports[Side.BLUE].pk,
        "own_screenshot": pictures[red].digest,
        "screenshot": pictures[blue].digest,
        "own_log": logs[red],
        "unreported": logs[red],
        "log": logs[blue],
        "mission": mission.pk,
        "shown": library.version_of(mission),
    }


def _staffing(war, playing_webmaster, member, applicant):
    make_webmaster(war, playing_webmaster)
    opening = appointments.opening(war.campaign, Role.PLAYER, war.formation("tanks"), "")
    invitations.invite(war.seat("webmaster"), opening)
    user(applicant)
    applications.apply(war.seat(applicant), opening, "I have played before.")
    request = acts.perform(war.seat(playing_webmaster), endings.End(winner=None), "I am away")
    return _stages(war) | {
        "post": war.seat(member).posts[0].pk,
        "invitation": war.campaign.invitations.get().pk,
        "application": war.campaign.applications.get().pk,
        "request": request.pk,
    }


def _medals(war, commander, player):
    award(war, player)
    return {
        "award": war.campaign.awards.get().pk,
        "recommendation": recommend(war, player, commander, "For the bridge").pk,
    }


# What is outside any campaign.


def _authors_own(name):
    User.objects.filter(username=name).update(is_superuser=True)
    binned, author = Author(name=name), Author(name=name)
    drafts.delete(binned.draft)
    author.do("picture", picture=picture((40, len(name))))
    author.do("remove-unit", unit="a2")
    author.send("undo")
    return {
        "draft": author.pk,
        "version": author.draft.version,
        "picture": author.draft.current.picture_id,
        "binned_draft": binned.pk,
    }


def _of_the_site():
    set_up_mail()
    discord.credentials().create(provider=discord.PROVIDER, client_id="1234", secret="hush")
    discord.link(user("co"), "42", "hawk")
    User.objects.filter(username="player").update(email="pat@example.org", email_confirmed=True)
    player, stranger = user("player"), user("stranger")
    return {
        **dict.fromkeys(("anyone", "member", "comrade"), player.pk),
        "own_application": stranger.applications.get().pk,
        "invitation_link": Invitation.objects.get(campaign__slug="ordering").token,
        "reset_link": tickets.issue(player, Purpose.PASSWORD),
        "address_link": tickets.issue(player, Purpose.ADDRESS, address="new@example.org"),
        "unsubscribe_link": preferences.unsubscribe_url(player).split("/")[-2],
        "feed_link": Diary.objects.create(user=player).feed_key,
    }


def _personal(person):
    inbox.note(person, "For your eyes only.", "/accounts/profile/")
    tokens.use(secret := tokens.make(person, "A bot", read_only=False))
    names = {
        "user": person.pk,
        "secret": secret,
        "token": person.api_tokens.get().pk,
        "notice": Notice.objects.filter(user=person).latest("pk").pk,
        "own_feed": Diary.objects.get_or_create(user=person)[0].feed_key,
    }
    if person.username in AUTHORS:
        names["upload"] = uploads.receive(person, None, "cells", CELLS.encode(), {}).pk
    return names
