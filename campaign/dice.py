"""Fair dice: a turn publishes the hash of its seed when it opens, and the seed when it ends."""

from django.db.models import Exists, F, QuerySet

from accounts.prepared import Blank, prepared
from campaign.models import Campaign, Decision, LogEntry, Stage
from campaign.models.decisions import TAKE_LAST_ARCHIVE
from wargame.rulebook.dice import Dice


def announcement(turn_number: int, seed: str) -> str:
    """The log's line for a turn that opens. It fixes the seed without giving it away."""
    return f"{_before_the_hash(turn_number)}{Dice(seed).hash}."


def revelation(turn_number: int, seed: str) -> str:
    """The log's line for a turn that has ended."""
    return f"The dice for turn {turn_number} are revealed. Their seed was {seed}."


def published_hash(*stages: Stage) -> str:
    """Of one turn's stages, in order. The log fixed it, so a seed changed since will not fit."""
    opening = _before_the_hash(stages[0].turn)
    announced = LogEntry.objects.filter(stage__in=stages, text__startswith=opening)
    if entry := announced.order_by("-stage", "pk").first():
        return entry.text.removeprefix(opening).removesuffix(".")
    return Dice(stages[-1].seed).hash


def was_revealed(stage: Stage) -> bool:
    """Whether a turn has ended with this stage's dice, even if undone, or an archive gave them."""
    return bool(_revealed(stage.campaign_id, stage.seed, stage.turn))


@prepared
def _revealed(campaign: Blank, seed: Blank, turn: Blank) -> QuerySet[Campaign]:
    stages = Stage.objects.filter(campaign=campaign)
    first = stages.filter(seed=seed).order_by("pk").values("pk")[:1]
    archives = Decision.objects.filter(stage__campaign=campaign, act=TAKE_LAST_ARCHIVE)
    later = stages.filter(parent__turn=turn, parent__seed=seed, turn=F("parent__turn") + 1)
    revealed = Exists(archives.filter(stage__gt=first)) | Exists(later)
    return Campaign.objects.filter(revealed, pk=campaign).only("pk")


def replacement(stage: Stage) -> str:
    """The log's line for revealed dice that give way to new ones."""
    return (
        f"Turn {stage.turn} gets new dice, because its seed, {stage.seed}, was revealed and "
        "what is resolved with it can now change."
    )


def _before_the_hash(turn_number: int) -> str:
    """Logs hold these words, and `published_hash` finds the hash by them: never reword them."""
    return f"The dice for turn {turn_number} are sealed. The SHA-256 hash of their seed is "
