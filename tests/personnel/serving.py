"""Short ways to fight battles, hand out medals and read records."""

from django.urls import reverse

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Campaign
from combat.models import Report
from combat.rolls.reading import roll_of
from combat.scheduling import seating
from personnel.medals import awarding, recommending
from personnel.records.reading import record_of
from tests.combat.losses.sending import TABLE, send_log

DEED = "For holding the bridge alone."


def id_of(who):
    return User.objects.get(username=who).pk


def record_url(who):
    return reverse("personnel:record", args=[id_of(who)])


def make_public(war, public=True):
    Campaign.objects.filter(pk=war.pk).update(public=public)


def report_with_log(war, who, winner, **kills):
    lines = "".join(f"{name},{count},1\n" for name, count in kills.items())
    log = send_log(war, who, f"{TABLE}\nPlayer,Kills,Losses\n{lines}")
    war.report(who, winner)
    Report.objects.filter(battle=log.battle, side=log.side).update(log=log)


def fight(war, winner=None, *, seated=("player",), **kills):
    """A whole turn with one battle, which both COs report. A draw leaves it to be fought again."""
    war.to_battle()
    for who, seat in zip(seated, ("Reserve", "Force commander"), strict=False):
        seating.take(war.dossier(who), seat)
    if kills:
        report_with_log(war, "co", winner, **kills)
    else:
        war.report("co", winner)
    war.report("enemy", winner)
    war.pass_deadline()


def roll(war):
    entries = roll_of(war.dossier())
    return None if entries is None else [entry.user.username for entry in entries]


def record(who, reader=None):
    """As they read it themselves, unless another reader is named."""
    return record_of(id_of(who), User.objects.get(username=reader or who))


def medals(who):
    return [each.medal.id for each in record(who).decorations]


def recommend(war, whom="player", who="co", citation=DEED):
    return recommending.recommend(war.seat(who), id_of(whom), "valor", citation)


def award(war, whom="player", who="webmaster", citation=DEED, medal="valor"):
    act = awarding.AwardMedal(user=id_of(whom), medal=medal, citation=citation)
    return acts.perform(war.seat(who), act)
