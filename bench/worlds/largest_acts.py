"""Every act that works on a whole campaign, played in order on the largest."""

import os
from collections.abc import Callable, Iterator
from datetime import timedelta
from tempfile import TemporaryFile

from django.utils import timezone

from accounts.models import User
from bench.rig import site
from bench.worlds import large_maps, largest
from campaign import clock
from campaign.approvals import acts
from campaign.models import Campaign, Stage
from campaign.permissions import Seat, seat_of
from combat.uploads import MEGABYTE, Sent
from umpire.archives.exporting import export
from umpire.archives.importing import import_archive
from umpire.archives.reading import read_archive
from umpire.archives.zip_file import LARGEST_ARCHIVE
from umpire.clock import deadlines, resolution
from umpire.corrections import edits
from umpire.corrections.rollback import Inputs, RollBack
from umpire.desk import endings, options
from umpire.setup import founding
from umpire.uptime import outages
from wargame.rulebook.forces.units import BRIGADE, Insignia
from wargame.rulebook.map.places import Hex
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.state.edits import Edit, Move, Reinforce

MISSION = 20 * MEGABYTE
Step = tuple[str, Callable[[], object]]


def in_order() -> Iterator[Step]:
    """Whatever is done between two steps only sets the scene."""
    owner = User.objects.create(username="webmaster", is_superuser=True)
    document = largest.scenario()
    yield "founding", lambda: founding.found_campaign(owner, document, title="Largest", week=Week())
    largest.staff(_campaign())
    yield "beginning", lambda: founding.begin(_seat())
    yield "an edit", lambda: _edit(Move("u0", Hex(1, 1)))
    unit = Reinforce(
        "fresh", "f0", BRIGADE, Hex(2, 1), {"T80": 10}, Insignia("Fresh", "F", "armor", "brigade")
    )
    yield "a reinforcement", lambda: _edit(unit)
    yield _act("lengthening", endings.Lengthen(last_turn=endings.MOST_TURNS))
    yield _act("changing the zone", options.ChangeCalendar(changes={"zone": "Europe/Berlin"}))
    largest.submit_orders(_campaign())
    orders = _stage()
    yield "the orders at their deadline", _pass_the_deadline
    battles = _stage()
    assert battles.deadline
    assert battles.battles.count() >= large_maps.SIDE - 1
    later = battles.deadline + timedelta(days=7)
    yield _act("skipping a week of battles", deadlines.SkipWeek(was=battles.deadline, to=later))
    yield "the battles at their deadline", _pass_the_deadline
    yield _act("resolving a turn again", RollBack(to=orders.pk, inputs=Inputs.REPLAY))
    yield _act("rolling back to the battles", RollBack(to=battles.pk, inputs=Inputs.KEEP))
    yield _act("resolving the battles now", deadlines.ResolveNow())
    yield _act("rolling back to the orders", RollBack(to=orders.pk, inputs=Inputs.KEEP))
    yield _act("resolving the orders now", deadlines.ResolveNow())
    yield _act("ending", endings.End(winner=None))
    yield from _through_an_archive(owner, "that campaign")
    Campaign.objects.filter(title="Largest").update(title="Done with")
    yield from _longest(owner)


def _longest(owner: User) -> Iterator[Step]:
    """A small war of the most turns, whose missions fill the largest archive."""
    small = site.wars().SCENARIO
    victory = small["victory"] | {"last_turn": endings.MOST_TURNS}
    document = small | {"title": "Largest", "victory": victory}
    site.wars().War(None, document)
    first = _stage()
    while _stage().turn < endings.MOST_TURNS:
        _pass_the_deadline()
    yield "the orders of turn 500", _pass_the_deadline
    yield _act("rolling back 500 turns", RollBack(to=first.pk, inputs=Inputs.KEEP))
    for number in range(LARGEST_ARCHIVE // MISSION - 1):
        _campaign().missions.create(
            title=f"Mission {number}",
            upload=Sent("", os.urandom(MISSION)).store(),
            filename="battle.sce",
            terrain="forest",
            red_posture=Posture.DELIBERATE_ATTACK,
            blue_posture=Posture.HASTY_DEFENSE,
            forces={"red": {"T80": 10}, "blue": {"M1A1": 10}},
        )
    yield from _through_an_archive(owner, "500 turns and 480 MB of missions")


def _through_an_archive(owner: User, what: str) -> Iterator[Step]:
    with TemporaryFile() as file:
        yield f"exporting {what}", lambda: export(_seat(), file)
        archive = read_archive(file)
        yield f"importing {what}", lambda: import_archive(owner, archive, title=what)


def _campaign() -> Campaign:
    return Campaign.objects.select_related("stage__situation").get(title="Largest")


def _stage() -> Stage:
    return _campaign().current


def _seat() -> Seat:
    return seat_of(User.objects.get(username="webmaster"), _campaign())


def _act(name: str, act: acts.Act) -> Step:
    return name, lambda: acts.perform(_seat(), act, "To be timed")


def _edit(edit: Edit) -> None:
    stage = _stage()
    edits.make_edit(_seat(), edit, "To be timed", seen=(stage.pk, stage.situation_id))


def _pass_the_deadline() -> None:
    stage = _stage()
    assert stage.deadline
    clock.run_ahead(stage.deadline + resolution.GRACE - timezone.now())
    outages.carry_on()
    assert resolution.resolve_if_due(stage.campaign_id)
