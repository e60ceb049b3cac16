"""What a log comes to in a battle, by its own answers and those that the campaign remembers."""

import re
from dataclasses import dataclass

from accounts.models import User
from campaign.cache import memoized
from combat.dossiers import Dossier
from combat.losses.cautions import cautions
from combat.models import GameLog, Score, Upload
from combat.uploads import Sent
from wargame.formats.faults import BadFile
from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.sides import Side
from wargame.tactical.games import READERS, names_in_logs
from wargame.tactical.losses.debriefing import Debriefing
from wargame.tactical.losses.files import Parsed, debriefing_of, parse
from wargame.tactical.losses.matching import Fielded, Matching, match
from wargame.tactical.losses.questions import Inquiry, Topic, key_of

NO_ONE = "(no one)"
MOST_SCORES, MOST_ASKED = 200, 30
"""Of a log's names, which may be the computer's units too. The campaign's own people come first."""
MOST_SCORED = 10**6
TAGS = re.compile(r"[|\[\]()<>=]")


@dataclass(frozen=True)
class Reading:
    log: GameLog
    found: Debriefing
    inquiry: Inquiry
    matching: Matching
    scores: list[Score]
    """Not yet saved."""
    warnings: list[str]
    fault: str
    """Why the file cannot be read as its columns stand, if it cannot."""

    @property
    def is_settled(self) -> bool:
        return not (self.fault or self.inquiry.open)


def _weight(parsed: Parsed) -> int:
    if isinstance(parsed, Debriefing):
        return 2000 + 300 * (len(parsed.present) + len(parsed.players) + len(parsed.left_out))
    return 2000 + 300 * sum(len(row) + 1 for sheet in parsed for row in sheet.rows.values())


@memoized(_weight, key=lambda digest, sent=None: digest)
def parsed(digest: str, sent: Sent | None = None) -> Parsed:
    """Slow for a large file, so call it once before taking the lock. Raises `BadFile`."""
    return parse(sent.content if sent else bytes(Upload.objects.get(pk=digest).content), READERS)


def read(dossier: Dossier, log: GameLog) -> Reading:
    names = dossier.campaign.scenario.side_names
    inquiry, fault = _inquiry(dossier, log), ""
    try:
        found = debriefing_of(parsed(log.upload_id), inquiry, names)
    except BadFile as error:
        found, fault = Debriefing("file"), in_words(log.filename, error)
    matching = match(found, {side: _fielded(dossier, side) for side in Side}, inquiry, names)
    scores = _scores(dossier, log, found, matching, inquiry)
    warnings = [*cautions(dossier, log, found), *matching.warnings]
    return Reading(log, found, inquiry, matching, scores, warnings, fault)


def in_words(filename: str, error: BadFile) -> str:
    fault = error.faults[0]
    return f"{filename}, {fault}." if fault.field else f"{filename} {fault}."


def _fielded(dossier: Dossier, side: Side) -> Fielded:
    rules, force = dossier.rules, dossier.forces[side]
    return Fielded(as_debriefed(rules, force), names_in_logs(dossier.game, rules, force))


def _inquiry(dossier: Dossier, log: GameLog) -> Inquiry:
    """By what was remembered when the log was last sent or answered.

    Who a player is comes from the scores, since an archive renumbers the users.
    """
    given, remembered = dict[str, str](), dict[str, str]()
    logs = GameLog.objects.filter(
        battle__stage__campaign=dossier.campaign, read_at__lte=log.read_at
    )
    for answers in logs.order_by("read_at", "pk").values_list("answers", flat=True):
        remembered |= answers
    linked = Score.objects.filter(log__in=logs, user__isnull=False).order_by("log__read_at", "pk")
    for log_id, name, user_id in linked.values_list("log", "name", "user"):
        (given if log_id == log.pk else remembered)[key_of(Topic.PLAYER, name)] = str(user_id)
    return Inquiry(given | log.answers, remembered)


def _scores(
    dossier: Dossier, log: GameLog, found: Debriefing, matching: Matching, inquiry: Inquiry
) -> list[Score]:
    people = {str(user.pk): user for side in Side for user in dossier.seat.people_of(side)}
    choices = {NO_ONE: "No one here"} | {id: str(user) for id, user in people.items()}
    by_name = _by_name(people)

    def namesake(name: str) -> str:
        """A game's name may carry a call sign or a club's tag, as in `Red 1-1 | Anvil`."""
        ids = {by_name.get(folded(part)) for part in (name, *TAGS.split(name))} - {None}
        return str(ids.pop()) if len(ids) == 1 else NO_ONE

    def is_known(name: str) -> bool:
        key = key_of(Topic.PLAYER, name)
        return key in inquiry.given or key in inquiry.remembered or namesake(name) != NO_ONE

    scores: list[Score] = []
    for player in sorted(found.players, key=lambda each: not is_known(each.name))[:MOST_SCORES]:
        name, answer = player.name, None
        kills, losses = (min(each[player], MOST_SCORED) for each in (found.kills, found.deaths))
        if len(scores) < MOST_ASKED or is_known(name):
            hint, default = f"{kills} killed, {losses} lost", namesake(name)
            answer = inquiry.ask(Topic.PLAYER, name, name, choices, default=default, hint=hint)
        side, user = matching.sides.get(player.side, ""), people.get(answer or "")
        scores.append(Score(log=log, name=name, side=side, user=user, kills=kills, losses=losses))
    return scores


def _by_name(people: dict[str, User]) -> dict[str, str]:
    """Without the names that two people share."""
    names = [folded(str(user)) for user in people.values()]
    return {n: id for n, id in zip(names, people, strict=True) if n and names.count(n) == 1}
