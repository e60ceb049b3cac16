"""Many Fulda Gap campaigns on PostgreSQL, each with its own situation, orders and dice.

One campaign is played up to each of a few turns, and its rows are copied. Each copy is then given
a position and orders from a different game, which the rulebook alone has played to that turn.
"""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from math import ceil
from random import Random
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.models import F, Model, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.models import User
from bench.rig.site import wars
from campaign import clock
from campaign.models import Post, Role, Situation, Stage, StageKind
from combat.models import Battle, Party, Report
from notices.models import Notice
from orders.models import OrderSheet
from wargame.formats.library import shipped_file, shipped_scenario
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.results import write_result
from wargame.formats.turn.record import write_record
from wargame.rulebook.forces.orders import Action, Order, Orders, combined
from wargame.rulebook.planning.legal_orders import OrderChecker
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

TURNS = range(2, 7)
"""Turn 1 is left out, since it is the same everywhere and one side gives no orders in it."""
STRIDE = 100_000
"""From a row's id to its next copy's."""
UNIQUE = {"username", "folded", "email", "slug"}

Sheets = dict[str, Orders]


def raise_campaigns(wanted: int) -> list[int]:
    """The ids of at least so many, in which every CO has a mail address and has submitted."""
    for turn in TURNS:
        _play_up_to(turn)
    User.objects.update(email=Concat(F("username"), Value("@example.org")), email_confirmed=True)
    _copy_everything(ceil(wanted / len(TURNS)) - 1)
    stages = Stage.objects.filter(current_of__isnull=False).order_by("campaign")
    with transaction.atomic():
        for stage, (position, events, sheets) in zip(stages, _turns(), strict=False):
            assert stage.turn == position.turn
            _set_scene(stage, position, events, sheets)
    connection.cursor().execute("ANALYZE")
    return [stage.campaign_id for stage in stages]


def battles_declared() -> int:
    return Battle.objects.filter(stage__closed_at=None).count()


def vacate_a_fifth() -> None:
    """Of the formations. The others' commanders submit, and dig in wherever they stand."""
    cos = Post.objects.filter(role=Role.CO).annotate(fifth=F("formation") % 5)
    Post.objects.filter(pk__in=cos.filter(fifth=0).values("pk")).update(ended_at=clock.now())
    opening = shipped_scenario("fulda-gap").opening
    sheets = {
        key: Orders({unit.id: Order(Action.DIG) for unit in opening.units_of(key) if unit.fights})
        for key in opening.formations
    }
    with transaction.atomic():
        for stage in Stage.objects.filter(current_of__isnull=False, kind=StageKind.ORDERS):
            _submit(stage, sheets)


def report_every_other_battle() -> None:
    """Both sides agree that Red won, with no losses."""
    parties = Party.objects.filter(battle__stage__current_of__isnull=False)
    reporting = list(parties.annotate(odd=F("battle") % 2).filter(odd=1).select_related("battle"))
    cos = Post.objects.filter(role=Role.CO).values_list("campaign__stage", "side", "user")
    authors = {(stage, side): user for stage, side, user in cos}
    said = {"outcome": write_result(Result(Side.RED, {})), "edition": 1, "filed_at": clock.now()}
    reports = Report.objects.bulk_create(
        Report(battle=p.battle, side=p.side, author_id=authors[p.battle.stage_id, p.side], **said)
        for p in reporting
    )
    for party, report in zip(reporting, reports, strict=True):
        party.report = report
    Party.objects.bulk_update(reporting, ["report"], batch_size=500)


def _play_up_to(turn: int) -> None:
    """Each has a week of its own, and so its own frozen scenario."""

    def travel(moment: datetime) -> None:
        clock.run_ahead(moment - timezone.now())

    clock.run_ahead(-timedelta(weeks=turn + 1))
    scenario, week = shipped_file("fulda-gap"), Week(ruling_hours=turn)
    war = wars().War(travel, scenario, week=week, cast=wars().one_co_each(scenario))
    while war.stage.turn < turn:
        if (stage := war.stage).kind == StageKind.ORDERS:
            _submit(stage, _orders(war.campaign.scenario.rules, war.position, Random(stage.pk)))
        war.pass_deadline()
    clock.run_ahead(timedelta())


@transaction.atomic
def _copy_everything(copies: int) -> None:
    ours = [apps.get_app_config(name) for name in ("campaign", "orders", "combat")]
    models: list[type[Model]] = [User, Notice]
    models += (model for app in ours for model in app.get_models(include_auto_created=True))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # no checks of references
        for model in filter(_is_numbered, models):
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(map(_copy_of, fields))
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {values}"
                f" FROM generate_series(1, {copies}) AS copy, {table} ORDER BY copy, id"
            )
            cursor.execute(f"SELECT setval('{table}_id_seq', {(copies + 1) * STRIDE})")


def _is_numbered(model: type[Model]) -> bool:
    return model._meta.pk.name == "id"


def _copy_of(field: Any) -> str:
    if field.primary_key or (field.is_relation and _is_numbered(field.related_model)):
        return f'"{field.column}" + copy * {STRIDE}'
    return f"copy || '-' || {field.column}" if field.name in UNIQUE else f'"{field.column}"'


def _turns() -> Iterator[tuple[Position, Events, Sheets]]:
    """`TURNS` of one game after another, as each opens, and the orders then given."""
    scenario = shipped_scenario("fulda-gap")
    for game in count():
        position, dice, random = scenario.opening, Dice(str(game)), Random(game)
        events: Events = ()
        while position.turn <= TURNS[-1]:
            sheets = _orders(scenario.rules, position, random)
            if position.turn in TURNS:
                yield position, events, sheets
            moved, _ = move(scenario.rules, position, combined(sheets.values()), dice)
            position, events = finish(scenario.rules, moved, {}, dice)


def _orders(rules: Rules, position: Position, random: Random) -> Sheets:
    """Legal ones. Half of the fighting units go for the nearest enemy, and the rest as they may."""
    trial, board = OrderChecker(rules, position), position.board
    placed = [(unit, unit.hex) for unit in position.units.values() if unit.hex]
    orders: dict[str, dict[str, Order]] = {key: {} for key in position.formations}
    for unit, hex in placed:
        order = random.choice(list(trial.candidates(unit)))
        if unit.fights and random.random() < 0.5:
            enemies = (there for other, there in placed if other.side is not unit.side)
            goal = min(enemies, key=partial(board.distance, hex))
            ways = {board.distance(near, goal): near for near in board.neighbors(hex)}
            order = Order(Action.MOVE, board.legs(hex, [ways[min(ways)]]))
        if trial.option(unit, order):
            orders[unit.formation][unit.id] = order
    return {key: Orders(lines) for key, lines in orders.items()}


def _set_scene(stage: Stage, position: Position, events: Events, sheets: Sheets) -> None:
    record = json.dumps(write_record(Moved(position), events), separators=(",", ":"))
    Situation.objects.filter(pk=stage.situation_id).update(record=record)
    seed, tomorrow = f"{Random(stage.pk).getrandbits(128):032x}", clock.now() + timedelta(days=1)
    Stage.objects.filter(pk=stage.pk).update(seed=seed, deadline=tomorrow)
    _submit(stage, sheets)


def _submit(stage: Stage, sheets: Sheets) -> None:
    cos = Post.objects.filter(campaign=stage.campaign_id, role=Role.CO, ended_at=None)
    OrderSheet.objects.bulk_create(
        OrderSheet(
            stage=stage,
            formation_id=formation,
            lines=write_orders(sheets[key]),
            submitted_by_id=user,
            submitted_at=stage.opened_at,
        )
        for user, formation, key in cos.values_list("user", "formation", "formation__key")
    )
