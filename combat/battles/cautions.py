"""Warn a side that it could be counted a no-show (W5), and say by when it must act."""

from dataclasses import dataclass

from campaign import clock
from campaign.times import moment
from combat.dossiers import Dossier
from combat.exchanges import wording
from combat.scheduling import arrangements, claims
from wargame.rulebook.schedule.periods import Cutoffs
from wargame.rulebook.sides import Side

ADVANTAGE = "the auto-resolver gives your side the advantage"
BY_FILE = "This battle is played by turn file, so it needs no time."


@dataclass(frozen=True)
class Caution:
    text: str
    tone: str = ""


def caution_for(dossier: Dossier, side: Side) -> Caution:
    """For a battle that is still open."""
    if dossier.exchange:
        return Caution(wording.caution(dossier, dossier.exchange) or BY_FILE)
    own, theirs = dossier.parties[side], dossier.parties[side.enemy]
    deadline = moment(dossier.deadline)
    if dossier.attendance.contested and len(dossier.reports) < len(Side):
        return Caution("The sides disagree on who came. A webmaster will rule.", "warning")
    if side in dossier.reports:
        return Caution("This battle has been reported, so neither side counts as a no-show.")
    if dossier.reports:
        return Caution(
            "They have reported this battle, and a report outweighs a no-show. "
            f"Unless your side files its own by {deadline}, theirs stands.",
            "warning",
        )
    if theirs.claim:
        return Caution(
            f"They claim that your side did not show. Contest it by {deadline}, "
            "or the auto-resolver gives them the advantage.",
            "error",
        )
    if own.claim:
        text = f"Unless they contest your claim or report the battle by {deadline}, {ADVANTAGE}."
        return Caution(text, "success")
    if dossier.row.agreed_at:
        return Caution(_about_claiming(dossier, side))
    if theirs.proposed:
        return _answer_owed(dossier, side)
    if dossier.attendance.no_show is side:
        late = "Your counter came too late to count as an answer."
        return Caution(f"{late} Unless they accept it, your side counts as a no-show.", "error")
    caution = _answer_awaited(dossier, side) if own.unanswered_since else _no_offer(dossier, side)
    if dossier.time and own.gave_orders:
        return Caution(f"{caution.text} {_about_claiming(dossier, side)}", caution.tone)
    return caution


def _about_claiming(dossier: Dossier, side: Side) -> str:
    now, (opens, closes) = clock.now(), claims.window(dossier)
    if reason := claims.why_no_claim(dossier, side, max(now, opens)):
        return reason
    if now < opens:
        return (
            "A side that misses the time can be claimed as a no-show, "
            f"from {moment(opens)} until {moment(closes)}."
        )
    return f"If they did not come, claim a no-show by {moment(closes)}."


def _answer_owed(dossier: Dossier, side: Side) -> Caution:
    last_call, at_stake = arrangements.last_call(dossier), dossier.attendance.no_show is side
    acceptable = arrangements.still_offered(dossier.parties[side.enemy])
    ways = []
    if acceptable:
        ways.append(f"accept a time by {moment(acceptable[-1] - arrangements.ACCEPTANCE_NOTICE)}")
    if dossier.time and dossier.time > clock.now():
        ways.append("keep to the standing slot")
    if clock.now() <= (counter_by := min(last_call, _cutoffs(dossier).answer)):
        ways.append(f"counter by {moment(counter_by)}")
    todo = f"You can {', or '.join(ways)}." if ways else "It is too late to answer their proposal."
    if at_stake:
        stake = "With no answer and no report, your side counts as a no-show."
        return Caution(f"{todo} {stake}", "error")
    if not dossier.row.attachment and clock.now() <= _cutoffs(dossier).mission:
        todo += " Once the mission is ready, silence may count as a no-show."
    return Caution(todo, "warning")


def _answer_awaited(dossier: Dossier, side: Side) -> Caution:
    own, ready_by = dossier.parties[side], _cutoffs(dossier).mission
    assert own.unanswered_since
    if dossier.attendance.no_show is side.enemy:
        return Caution(f"If they never answer and no one reports, {ADVANTAGE}.", "success")
    if not own.gave_orders:
        why = "your side gave no orders for this battle"
    elif own.unanswered_since > _cutoffs(dossier).proposal:
        why = f"your side proposed after {moment(_cutoffs(dossier).proposal)}"
    elif clock.now() > ready_by:
        why = f"the mission was not ready by {moment(ready_by)}"
    else:
        return Caution(
            f"If the mission is ready by {moment(ready_by)} and they never answer, {ADVANTAGE}."
        )
    return Caution(f"Their silence will not count as a no-show, because {why}.")


def _no_offer(dossier: Dossier, side: Side) -> Caution:
    by = _cutoffs(dossier).proposal
    if not dossier.parties[side].gave_orders:
        return Caution(
            "Your side gave no orders for this battle, so it gains nothing from a no-show. "
            "It can still propose a time, play and report."
        )
    if clock.now() > by:
        return Caution(f"A proposal made after {moment(by)} cannot make their silence a no-show.")
    return Caution(
        f"Propose a time by {moment(by)}. "
        f"If the mission is ready and they never answer, {ADVANTAGE}."
    )


def _cutoffs(dossier: Dossier) -> Cutoffs:
    return dossier.stage.periods.cutoffs(dossier.deadline)
