"""Battles, with their forces and reports, and filing an after-action report."""

from datetime import datetime
from typing import Annotated

from django.http import Http404, HttpRequest
from ninja import P, PathEx, Router
from pydantic import BaseModel, Field, StrictInt

from api.calls import Slug, StageId, stage_in
from api.errors import Invalid
from api.shapes import MOMENT, Given, about, name_of
from api.v1.situations import STAGE
from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat import models
from combat.battles import comparing, outcomes, players
from combat.dossiers import Dossier, Fate, dossiers_of, read_again
from combat.games import choosing
from combat.losses.storage import read_as_reported
from combat.missions import briefings
from combat.permissions import may_lead
from combat.reports import reporting
from wargame.formats.faults import Fault
from wargame.formats.sections.results import Verdict
from wargame.rulebook.combat.debriefing import by_name
from wargame.rulebook.combat.tactical import MOST_PLAYERS
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

BATTLE = f"{STAGE}/battles/{{hex}}"
Place = PathEx[str, P(description="The battle’s `hex`.", example="D4")]
Lost = dict[Annotated[str, Field(max_length=200)], Annotated[StrictInt, Field(ge=0, le=10**6)]]
LOSSES = {"red": {"Leopard 2A4": 6}, "blue": {"M1A1": 4}}

router = Router(tags=["Battles"])


class Report(BaseModel):
    """A side's after-action report."""

    id: int = about("Give it as `replaces` to amend the report.", 12)
    author: str = about("Who filed it.", "Anvil")
    filed_at: datetime = about("When it arrived.", MOMENT)
    winner: Verdict = about("Who it says won.", "red")
    losses: dict[Side, dict[str, int]] = about("By the names in `fielded`.", LOSSES)
    left_early: Side | None = about("The side that left before the end, if one did.", None)
    narrative: str = about("What happened.", "We took the bridge at dawn.")
    log: str | None = about("For members, the `id` of the log that is kept with it.", None)


class Wave(BaseModel):
    """A part of a force, and when it enters the battle."""

    at: int = about("Minutes after the start, or game turns where these end the battle.", 30)
    fielded: dict[str, int] = about("By the tactical game’s names.", {"Leopard 2A4": 15})


class DelayingGoal(BaseModel):
    """What an outnumbered defender must do for the battle to be a `delay`."""

    side: Side = about("The defender.", "blue")
    until: int = about("How long it must hold out, in minutes or in game turns.", 54)


class Force(BaseModel):
    """One side of a battle, as its briefing gives it."""

    side: Side = about("Which.", "red")
    units: list[str] = about("The ids of its units.", ["g1"])
    joined: list[str] = about("Its wings and bombarding ships, under the dice battle.", [])
    posture: str = about("Such as `deliberate_attack` or `hasty_defense`.", "deliberate_attack")
    odds: str = about("Its own strength to the enemy’s.", "2:1")
    multiplier: int = about("What its losses are multiplied by on the map.", 4)
    scale: int = about("How many on the map each one fielded stands for.", 8)
    fielded: dict[str, int] = about("By the tactical game’s names.", {"Leopard 2A4": 30})
    waves: list[Wave] = about("They add up to `fielded`. Most forces have one, at 0.")
    if_it_wins: str = about("What its win does on the map.", "takes D4 (Fulda)")
    players_offered: int | None = about("The players a side that it proposes, if it does.", None)
    leader: str | None = about("The player named to lead it.", "Anvil")
    report: Report | None = about("Its report, if it has filed one.")


class Battle(BaseModel):
    """A declared battle."""

    stage: int = about("The id of the stage that it belongs to.", 8)
    hex: str = about("The hex or area by which it is known.", "D4")
    title: str = about("For people.", "Battle of Fulda (D4)")
    url: str = about("Its page.", "https://example.org/c/fulda-gap/battles/8/D4/")
    engagement: str = about("`assault`, `meeting` or `mutual_attack`.", "assault")
    fate: Fate = about("Only a `live` battle is played by people.", "live")
    status: str = about("How it stands, in a few words.", "One report in")
    time: datetime | None = about("When it is to be played, if that is settled.", MOMENT)
    by_file: bool = about("Whether it is played by turn file. See its `exchange`.", False)
    minutes: int = about("Its time limit. With `game_turns`, only the time set aside.", 90)
    game_turns: int | None = about("How many it lasts, if these end it instead.", None)
    edition: int = about("Goes up when its mission or its forces change.", 1)
    players: int | None = about("The players a side that it is fitted to, if it is.", 4)
    game: str = about("Its tactical game, with a map if that is a stand-in.", "dcs/Syria")
    delaying_goal: DelayingGoal | None = about("Under the optional rule, if the defender has one.")
    warnings: list[str] = about("Where a unit’s other battle could cancel a gain.", [])
    forces: list[Force] = about("Red’s, then Blue’s.")
    disputed: bool = about("Whether it would wait for a ruling, as things stand.", False)
    ruling: str | None = about("A webmaster’s ruling, in words.", None)
    may_report: bool = about("Whether you are one of those who report for your side.", True)


class Account(Given):
    """An after-action report, as it is filed."""

    edition: StrictInt = about("The battle’s `edition` that you played.", 1)
    winner: Verdict = about("Who won. A `delay` needs a `delaying_goal`.", "red")
    losses: dict[Side, Lost] = about("By the names in `fielded`.", LOSSES, default={})
    left_early: Side | None = about("A side that left early, and so lost.", None, default=None)
    narrative: str = about("What happened.", "We took the bridge.", default="", max_length=20_000)
    log: str | None = about(
        "A log’s `id`. Left out, an amendment keeps its log.", None, default=None
    )
    replaces: StrictInt | None = about("To amend your side’s report, its `id`.", None, default=None)


class Players(Given):
    """A proposal of how many will play."""

    players: StrictInt = about("On each side.", 6, ge=1, le=MOST_PLAYERS)


@router.get(f"{STAGE}/battles", response=list[Battle], summary="The battles of a stage")
def list_battles(request: HttpRequest, slug: Slug, stage: StageId) -> list[Battle]:
    """An orders stage has none. How they ended is in the turn's report."""
    return [_battle(request, each) for each in dossiers_of(*stage_in(request, slug, stage))]


@router.get(BATTLE, response=Battle, summary="One battle")
def get_battle(request: HttpRequest, slug: Slug, stage: StageId, hex: Place) -> Battle:
    return _battle(request, dossier_in(request, slug, stage, hex))


@router.put(f"{BATTLE}/players", response=Battle, summary="Propose players")
def propose_players(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Players
) -> Battle:
    """To agree to the enemy's number, give the same. A repeat changes nothing."""
    dossier = dossier_in(request, slug, stage, hex)
    players.propose(dossier, body.players)
    return _battle(request, read_again(dossier))


@router.put(f"{BATTLE}/report", response=Battle, summary="File a report")
def file_report(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: Account
) -> Battle:
    """To confirm the enemy's report, file the same winner and losses. A repeat changes nothing."""
    dossier = dossier_in(request, slug, stage, hex)
    require(may_lead(dossier), reporting.WHO_REPORTS)
    losses = {side: {n: k for n, k in body.losses.get(side, {}).items() if k} for side in Side}
    result = Result.of(body.winner, losses)
    if body.edition == dossier.row.edition:
        checks = {"winner": reporting.check_verdict, "losses": reporting.check_losses}
        for field, check in checks.items():
            try:
                check(dossier, result)
            except Refused as refusal:
                raise Invalid(Fault(field, str(refusal))) from None
    account = reporting.ReportContents(
        result,
        body.edition,
        body.replaces,
        body.narrative.strip(),
        body.left_early or "",
        _log_id(dossier, body),
    )
    reporting.file_report(dossier, account, arrived=clock.arrival(request))
    read_as_reported(dossier)
    return _battle(request, read_again(dossier))


def dossier_in(request: HttpRequest, slug: str, stage: str, hex: str) -> Dossier:
    seat, fought_in = stage_in(request, slug, stage)
    dossiers = {d.row.place: d for d in dossiers_of(seat, fought_in)}
    place = seat.campaign.scenario.opening.board.graph.find(hex)
    if not place or str(place) not in dossiers:
        there = f"Its battles are in {', '.join(dossiers)}." if dossiers else "It has none."
        raise Http404(f"This stage has no battle there. {there}")
    return dossiers[str(place)]


def _log_id(dossier: Dossier, body: Account) -> int | None:
    if "log" not in body.model_fields_set:
        own = dossier.reports.get(dossier.side)
        return own.log_id if own else None
    logs = dict(dossier.row.logs.filter(side=dossier.side).values_list("upload", "pk"))
    if body.log is not None and body.log not in logs:
        raise Invalid(Fault("log", "your side has sent no such log for this battle"))
    return logs.get(body.log or "")


def _battle(request: HttpRequest, dossier: Dossier) -> Battle:
    goal = dossier.delaying_goal
    return Battle(
        stage=dossier.stage.pk,
        hex=dossier.row.place,
        title=str(dossier),
        url=request.build_absolute_uri(dossier.url),
        engagement=dossier.battle.engagement,
        fate=dossier.fate,
        status=outcomes.status(dossier),
        time=dossier.time,
        by_file=bool(dossier.exchange),
        minutes=dossier.week.minutes,
        game_turns=dossier.game_turns,
        edition=dossier.row.edition,
        players=dossier.row.players,
        game=choosing.choice_of(dossier),
        delaying_goal=DelayingGoal(side=goal.side, until=goal.until(dossier.time_limit))
        if goal
        else None,
        warnings=list(comparing.stakes_of(dossier).warnings),
        forces=[_force(dossier, muster) for muster in briefings.musters(dossier)],
        disputed=dossier.settlement.disputed,
        ruling=outcomes.in_words(dossier, dossier.ruling.result) if dossier.ruling else None,
        may_report=may_lead(dossier),
    )


def _force(dossier: Dossier, muster: briefings.ForceTable) -> Force:
    force, report = dossier.battle.forces[muster.side], dossier.reports.get(muster.side)
    return Force(
        side=muster.side,
        units=list(force.units),
        joined=list(force.joined),
        posture=force.posture,
        odds=str(force.odds),
        multiplier=force.multiplier,
        scale=muster.force.scale,
        fielded={name: count for name, count, _ in muster.lines},
        waves=[
            Wave(at=wave.at, fielded=dict(by_name(dossier.rules, muster.force, wave.fielded)))
            for wave in dossier.waves[muster.side]
        ],
        if_it_wins=comparing.stakes_of(dossier).if_won[muster.side],
        players_offered=dossier.parties[muster.side].players_offered,
        leader=name_of(dossier.teams[muster.side].leader),
        report=_report(dossier, report) if report else None,
    )


def _report(dossier: Dossier, report: models.Report) -> Report:
    return Report(
        id=report.pk,
        author=str(report.author),
        filed_at=report.filed_at,
        winner=report.outcome["winner"],
        losses={side: dict(sorted(report.result.losses.get(side, {}).items())) for side in Side},
        left_early=Side(report.left_early) if report.left_early else None,
        narrative=report.narrative,
        log=report.log.upload_id if dossier.seat.is_member() and report.log else None,
    )
