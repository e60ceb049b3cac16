"""Short ways to edit a small war and roll it back."""

from campaign.history import timeline
from umpire.corrections.edits import make_edit
from umpire.corrections.rollback import Inputs, roll_back
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.forces.units import DIVISION, Insignia
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.state.edits import Reinforce


def edit(war, change, *, who="webmaster", **more):
    seen = (war.stage.pk, war.stage.situation_id)
    return make_edit(war.seat(who), change, "A slip in the scenario", seen=seen, **more)


def reinforce(war, id="g9", to="G2"):
    insignia = Insignia(f"Fresh {id.upper()}", id, "armor", "division")
    edit(war, Reinforce(id, "guards", DIVISION, hex_named(to), {"T80": 99}, insignia))


def go_back(war, stage, inputs="keep", *, who="webmaster", **more):
    seat, now = war.seat(who), war.stage.pk
    return roll_back(seat, stage.pk, Inputs(inputs), "It went wrong", stage_id=now, **more)


def record(war, number=1, **query):
    return war.client("co").get(war.url("campaign:turn-file", number), query).json()


def verifies(document):
    return verify(document).verdict is Verdict.VERIFIED


def log(war):
    entries = (entry for stage in war.campaign.stages.all() for entry in stage.log.all())
    return [entry.text for entry in sorted(entries, key=lambda entry: entry.pk)]


def broken_pages(war, who):
    """Of those that read situations from more than one moment."""
    stages, turns = war.campaign.stages.all(), timeline.turns_of(war.campaign)
    urls = [war.url("orders:sandbox", stage.pk) for stage in stages if not stage.undone]
    urls += [war.url("campaign:stage", stage.pk) + "?moves" for stage in stages]
    urls += [war.url("campaign:turn", turn.number) for turn in turns]
    urls += [war.url("campaign:formation", "guards"), war.url("campaign:overview")]
    client = war.client(who)
    return [url for url in urls if client.get(url).status_code != 200]
