"""Using the desk's controls as a browser would."""

from django.urls import reverse

from campaign.models import LogEntry, Role
from campaign.roster import appointments


def open_control(war, key, who="webmaster"):
    """A function that posts the control's form as it was when this opened it."""
    client, url = war.client(who), war.url("umpire:control", key)
    form = client.get(url).context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}

    def post(**given):
        return client.post(url, shown | {"reason": "As agreed"} | given, follow=True)

    return post


def use(war, key, who="webmaster", **given):
    return open_control(war, key, who)(**given)


def answer(war, who, verdict, **given):
    decision = war.campaign.stages.values_list("decisions", flat=True).exclude(decisions=None)
    url = reverse("umpire:answer", args=[war.campaign.slug, max(decision)])
    return war.client(who).post(url, {"verdict": verdict} | given, follow=True)


def make_webmaster(war, *names):
    for name in names:
        appointments.appoint(war.seat("webmaster"), war.seat(name).user, Role.WEBMASTER)


def log(war):
    """The newest first."""
    return list(LogEntry.objects.filter(stage__campaign=war.pk).values_list("text", flat=True))


def inbox(war, who):
    return [notice.text for notice in war.seat(who).user.notices.all()]
