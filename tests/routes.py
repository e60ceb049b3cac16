"""Every route of a campaign, filled in for the small war."""

from django.urls import get_resolver, resolve, reverse

from campaign import clock
from campaign.history.replay.steps import steps_of
from campaign.history.timeline import turns_of
from campaign.maps.drawing import ground_of
from campaign.models import Role
from combat.models import Screenshot
from combat.reports.reporting import keep_screenshots
from combat.uploads import Sent
from recruiting.invitations import LIFE
from tests.access.table import TABLE
from tests.access.world import NAME
from tests.combat.losses.sending import EVIDENCE, send_evidence
from tests.combat.mission_files import shelve

ROOMS = ("umpire", "orders", "combat", "recruiting", "personnel", "campaign")


def _route_of(row):
    return resolve(NAME.sub("1", row.address).partition("?")[0]).view_name


_GETS = [row for row in TABLE if row.method == "GET" and row.address.startswith("/c/")]
READERS = {_route_of(row) for row in _GETS}
PAGES = {_route_of(row) for row in _GETS if row.is_page}
"""Without the files, fragments and redirects."""


def campaign_routes():
    """Each route's name, with the names of the parameters that follow the campaign's slug."""
    for namespace, (_, app) in get_resolver().namespace_dict.items():
        for pattern in app.url_patterns if namespace in ROOMS else ():
            parameters = [*app.pattern.converters, *pattern.pattern.converters]
            if "slug" in parameters:
                yield f"{namespace}:{pattern.name}", parameters[1:]


def furnish(war):
    """Give the current battle and the library the files that some routes serve."""
    war.give_a_mission()
    shelve(war)
    picture = Sent("dawn.png", b"\x89PNG\r\n\x1a\n")
    keep_screenshots(war.dossier("co"), [picture], [], arrived=clock.now())
    send_evidence(war, "co")


def addresses(war):
    """By route name. A route's stage is the latest of its kind, and its formation is Red's."""
    campaign = war.campaign
    turns, mission = turns_of(campaign), campaign.missions.first()
    fought = [turn for turn in turns if turn.battles]
    picture = Screenshot.objects.filter(battle__stage__campaign=campaign).last()
    deputy = war.seat("deputy").posts[0]
    found, own = {}, {"table": "ledger", "extension": "csv", "control": "extend", "decision_id": 0}
    own |= _recruits(war) | {"annotation": "k", "step": steps_of(campaign, turns)[-1].name}
    own["award_id"] = _medal(war)
    for name, parameters in campaign_routes():
        given = {"key": "guards", "place": "D4", "post_id": deputy.pk, "user_id": deputy.user_id}
        given |= own | {
            "stage_id": campaign.stage_id,
            "number": 1,
            "digest": ground_of(campaign.scenario)[1],
        }
        if name.startswith("combat:"):
            given |= {
                "number": mission.pk if mission else 0,
                "digest": picture and picture.upload_id,
            }
        if name in ("combat:log", "combat:log-file", "combat:replay"):
            given["digest"] = EVIDENCE.digest
        if "place" in parameters and fought:
            given["stage_id"] = fought[-1].battles.pk
        elif name in ("orders:plans", "orders:sheet", "orders:review"):
            given["stage_id"] = turns[-1].orders.pk
        found[name] = reverse(name, args=[campaign.slug, *(given[p] for p in parameters)])
    found["campaign:hex"] += "?hex=E4"
    found["campaign:search"] += "?q=unit"
    return found


def _recruits(war):
    """Fixed ids and a fixed token, since the secrecy test compares pages across rollbacks."""
    campaign, place = war.campaign, {"role": Role.PLAYER, "side": "blue"}
    link = {"token": f"link-{campaign.pk}", "expires_at": campaign.began_at + 9 * LIFE}
    invitation, _ = campaign.invitations.get_or_create(
        pk=9000 + campaign.pk, maker=war.seat("webmaster").user, **place, **link
    )
    application, _ = campaign.applications.get_or_create(
        pk=9000 + campaign.pk, user=war.seat("stranger").user, at=campaign.began_at, **place
    )
    return {"invitation_id": invitation.pk, "application_id": application.pk}


def _medal(war):
    campaign = war.campaign
    given = {"medal": "valor", "citation": "For the bridge", "at": campaign.began_at}
    holder = war.seat("deputy").user
    return campaign.awards.get_or_create(
        pk=9000 + campaign.pk, user=holder, status="awarded", **given
    )[0].pk
