"""A campaign with a row in every list of an archive, and short ways to pack and unpack one."""

import io
import json
import zipfile
from datetime import time, timedelta

from accounts.models import User
from campaign import clock
from campaign.approvals import acts
from campaign.models import Role
from campaign.roster import appointments
from combat.battles import thread, weeks
from combat.rolls import correcting
from combat.scheduling import arrangements, seating
from combat.uploads import Sent
from orders.plans.thread import post_message
from tests.campaign.maps.annotations.pencil import draw
from tests.personnel.serving import recommend
from tests.routes import furnish
from tests.war import CAST, T80, War
from umpire.archives.exporting import export
from umpire.archives.importing import import_archive
from umpire.archives.reading import read_archive
from umpire.clock import deadlines
from umpire.corrections import edits, rollback
from wargame.rulebook.forces.units import BRIGADE, Insignia
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.edits import Reinforce


def storied(travel):
    """In turn 2's battles, after a ruling, a rollback and an edit. The computer has `panzer`."""
    war = War(travel, public=True, cast={w: post for w, post in CAST.items() if w != "enemy-ally"})
    umpire = war.seat("webmaster")
    weeks.change_settings(umpire, cap=None, slot_day=5, slot_time=time(20), minutes=60)
    first = war.stage.pk
    war.to_battle()
    rollback.roll_back(umpire, first, rollback.Inputs.KEEP, "A slip", stage_id=war.stage.pk)
    war.pass_deadline()
    war.report("co", "red", red={T80: 2}, narrative="Über die Brücke")
    war.report("enemy", "blue")
    war.pass_deadline()
    war.rule(Result(None, {Side.RED: {T80: 1}}))
    if war.stage.kind == "ruling":
        war.pass_deadline()

    looks = Insignia("Unit T2", "t2", "armor", "brigade")
    fresh = Reinforce("t2", "tanks", BRIGADE, hex_named("H6"), {"T72": 40}, looks)
    seen = war.stage.pk, war.stage.situation_id
    edits.make_edit(umpire, fresh, "As agreed", seen=seen)
    post_message(war.seat("co"), war.stage, "Again, and harder")
    war.submit("guards", g1="move-W", g3="replace?T80=5&BMP2=3")
    war.pass_deadline()
    furnish(war)
    placed = {"upload": Sent("line.sce", b"a set-up").store(), "filename": "line.sce"}
    war.dossier().row.set_up_files.create(sent_by=war.seat("enemy").user, **placed)
    moved = {"upload": Sent("1.bte", b"a move").store(), "filename": "1.bte", "note": "Yours"}
    times = {"sent_at": clock.now(), "owed_since": war.stage.opened_at, "hours": 16}
    first_move = {"edition": 1, "move": 1, "side": "red", "sent_by": war.seat("co").user}
    war.dossier().row.turn_files.create(**moved, **times, **first_move)
    war.stage.clock_stops.create(began_at=war.stage.opened_at, ended_at=clock.now())
    thread.write(war.dossier("co"), "Saturday?")
    arrangements.propose(war.dossier("co"), [clock.now() + timedelta(days=2, hours=12)])
    arrangements.set_venue(war.dossier("co"), server="10.0.0.1 sesame", voice="discord.gg/sesame")
    seating.take(war.dossier("player"), seating.places_of(war.dossier("co"), Side.RED)[0].name)
    war.report("co", "red", blue={"M1A1": 3})
    correcting.correct(war.dossier("co"), {war.seat("xo").actor.pk: True})
    recommend(war, citation="For the bridge")
    draw(war, "co", "Main effort", "F4 E4 D4")
    appointments.appoint(umpire, war.seat("ally").user, Role.WEBMASTER)
    acts.perform(war.seat("ally"), deadlines.ResolveNow(), "We are done")
    return war


def archive_of(war, who="webmaster"):
    export(war.seat(who), file := io.BytesIO())
    return file.getvalue()


def unpacked(content):
    """Each member: parsed if it is JSON."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return {name: json.loads(m) if name.endswith(".json") else m for name, m in members.items()}


def packed(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, member in members.items():
            archive.writestr(name, member if isinstance(member, bytes) else json.dumps(member))
    return file.getvalue()


def imported(content, travel, title="The Same War"):
    """As a `War`, whose webmaster is the usual one."""
    owner = User.objects.get_or_create(username="webmaster", is_superuser=True)[0]
    return War.of(import_archive(owner, read_archive(io.BytesIO(content)), title=title), travel)
