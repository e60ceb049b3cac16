"""A campaign some turns old, played out on a clock set back, for a visitor to look around in."""

import random
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Role
from campaign.permissions import Seat, seat_of
from campaign.roster import appointments
from campaign.storage.situations import known
from combat.dossiers import Dossier, dossiers_of, read_again
from combat.reports import reporting
from combat.scheduling import arrangements
from fulda.demo import jumps, mark
from orders.computer.advice import draft_by_computer
from orders.plans import thread
from orders.sheets import drafting
from orders.sheets.merging import Edit, Edits
from umpire.clock import resolution
from umpire.setup.founding import start_campaign
from umpire.setup.stand_ins import without_stand_ins
from wargame.formats.library import shipped_file, shipped_scenario
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.planning.legal_orders import Maneuver, options_for
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

SCENARIO, TITLE = "fulda-gap", "Fulda Gap, under way"
COMMANDERS = {Side.RED: "red-commander", Side.BLUE: "blue-commander"}
VACANT = "12pzd"
"""Left to the computer."""
TURN = 4
TRIES = 8
"""The dice are real, and now and then leave too few battles to show."""
TIME_LEFT = timedelta(days=3)


def exists() -> bool:
    return User.objects.filter(username__in=COMMANDERS.values()).exists()


def start(owner: User) -> None:
    """It moves the process's clock, so call it before anything else runs."""
    now = clock.now()
    try:
        for tries_left in reversed(range(TRIES)):
            with transaction.atomic():
                if _play(owner, now) or not tries_left:
                    return
                transaction.set_rollback(True)
    finally:
        clock.run_ahead(mark.stored_offset())


def _play(owner: User, now: datetime) -> bool:
    """True if it ends with both a dispute and a battle still to be played."""
    campaign = _found(owner, now)
    for turn in range(1, TURN + 1):
        for side in Side:
            _give_orders(_seat(campaign, side), is_last=turn == TURN)
        _pass_the_deadline(campaign)
        if turn < TURN:
            _wait(timedelta(days=3))
            for dossier in _live(campaign, Side.RED):
                _fight_and_agree(dossier)
            _pass_the_deadline(campaign)
    jumps.put_off(campaign, now + TIME_LEFT)
    _set_the_clock(now)
    live = _live(campaign, Side.RED)
    for dossier in live[:1]:
        _fight_and_differ(dossier)
    for dossier in live[1:2]:
        evening = (now + timedelta(days=2)).replace(hour=19, minute=0, second=0, microsecond=0)
        arrangements.propose(dossier, [evening - timedelta(days=1), evening])
    return len(live) > 1


def _found(owner: User, now: datetime) -> Campaign:
    """So long ago that the last orders deadline to have passed is that of turn `TURN`."""
    scenario = shipped_scenario(SCENARIO)
    week = scenario.week
    a_turn = timedelta(days=week.days)
    latest = week.orders_deadline(now - 2 * a_turn, now - a_turn - timedelta(days=2))
    _set_the_clock(latest - (TURN - 1) * a_turn - timedelta(hours=36))
    campaign = start_campaign(
        owner, without_stand_ins(shipped_file(SCENARIO)), title=TITLE, week=week, public=True
    )
    for side, username in COMMANDERS.items():
        user = User.objects.create_user(username, name=f"{scenario.side_names[side]} commander")
        for formation in campaign.formations.filter(side=side).exclude(key=VACANT):
            appointments.appoint(seat_of(owner, campaign), user, Role.CO, formation=formation)
    return campaign


def _give_orders(seat: Seat, *, is_last: bool) -> None:
    stage = seat.campaign.current
    position = known(seat, stage).position
    if not (owing := [each for each in seat.formations if drafting.owes_orders(position, each)]):
        return
    if is_last and seat.side is Side.BLUE:
        _stand_fast(seat)
    elif is_last:
        thread.post_message(seat, stage, "Every army attacks this turn, while the assets last.")
        _order_attacks(seat)
    draft_by_computer(seat, stage, owing)
    revisions = {each: drafting.open_sheet(seat, stage, each).revision for each in owing}
    drafting.submit_all(seat, stage, revisions, arrived=clock.now())


def _order_attacks(seat: Seat) -> None:
    """On every enemy stack in reach, by one unit each."""
    stage, rules, targets = seat.campaign.current, seat.campaign.scenario.rules, set()
    position = known(seat, stage).position
    for formation in seat.formations:
        units = [u for u in position.units_of(formation.key) if u.hex and rules.attack_cost(u)]
        attacks = {}
        for id, options in options_for(rules, position, units).items():
            for option in options:
                is_new = id not in attacks and option.path[-1:] not in targets
                if option.maneuver is Maneuver.ATTACK and is_new:
                    targets.add(option.path[-1:])
                    attacks[id] = Edit(HOLD, option.order)
        drafting.save_draft(seat, stage, formation, Edits(attacks))


def _stand_fast(seat: Seat) -> None:
    """Those next to the enemy dig in, so that its attacks find them there."""
    stage, kinds = seat.campaign.current, seat.campaign.scenario.rules.kinds
    position = known(seat, stage).position
    for formation in seat.formations:
        digging = {
            unit.id: Edit(HOLD, Order(Action.DIG))
            for unit in position.units_of(formation.key)
            if kinds[unit.kind].digs and unit.hex in position.surroundings[Side.RED]
        }
        drafting.save_draft(seat, stage, formation, Edits(digging))


def _fight_and_agree(dossier: Dossier) -> None:
    forces = dossier.battle.forces
    # By chance, or each try would go like the last, since the computer's seed stays the same.
    _report(dossier, random.choices(list(Side), [forces[side].strength ** 2 for side in Side])[0])
    theirs = read_again(dossier, _seat(dossier.campaign, Side.BLUE))
    reporting.accept_report(theirs, theirs.reports[Side.RED].pk, arrived=clock.now())


def _fight_and_differ(dossier: Dossier) -> None:
    _report(dossier, Side.RED, "We had a platoon on the objective when time ran out.")
    theirs = read_again(dossier, _seat(dossier.campaign, Side.BLUE))
    _report(theirs, Side.BLUE, "Their platoon reached the objective after the time limit.")


def _report(dossier: Dossier, winner: Side, narrative: str = "") -> None:
    """The winner loses a tenth of each type, and the loser a quarter."""
    losses = {
        side: {
            name: sum(types.values()) // (10 if side is winner else 4)
            for name, types in as_debriefed(dossier.rules, dossier.forces[side]).items()
        }
        for side in Side
    }
    account = reporting.ReportContents(Result(winner, losses), dossier.row.edition, None, narrative)
    reporting.file_report(dossier, account, arrived=clock.now())


def _live(campaign: Campaign, side: Side) -> list[Dossier]:
    seat = _seat(campaign, side)
    return [dossier for dossier in dossiers_of(seat, seat.campaign.current) if dossier.live]


def _seat(campaign: Campaign, side: Side) -> Seat:
    user = User.objects.get(username=COMMANDERS[side])
    return seat_of(user, Campaign.objects.get(pk=campaign.pk))


def _pass_the_deadline(campaign: Campaign) -> None:
    campaign.refresh_from_db()
    assert campaign.current.deadline
    _set_the_clock(campaign.current.deadline + resolution.GRACE)
    resolution.resolve_at_once(seat_of(None, campaign))


def _wait(time: timedelta) -> None:
    _set_the_clock(clock.now() + time)


def _set_the_clock(moment: datetime) -> None:
    clock.run_ahead(moment - timezone.now())
