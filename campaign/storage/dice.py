"""Fair dice: a turn publishes the hash of its seed when it opens, and the seed when it ends."""

from django.db.models import F

from campaign.models import Decision, LogEntry, Stage
from campaign.models.decisions import TAKE_LAST_ARCHIVE
from campaign.storage.database_identity import database_identity
from wargame.rulebook.state.dice import Dice


def announcement(turn_number: int, seed: str) -> str:
    """The log's line for a turn that opens. It fixes the seed without giving it away."""
    return f"{_before_the_hash(turn_number)}{Dice(seed).hash}."


def revelation(turn_number: int, seed: str) -> str:
    """The log's line for a turn that has ended."""
    return f"The dice for turn {turn_number} are revealed. Their seed was {seed}."


def published_hash(*stages: Stage) -> str:
    """Of one turn's stages, in order. The log fixed it, so a seed changed since will not fit."""
    opening = _before_the_hash(stages[0].turn)
    announced = LogEntry.objects.filter(stage__in=stages, author=None, text__startswith=opening)
    if entry := announced.order_by("-stage", "-pk").first():
        return entry.text.removeprefix(opening).removesuffix(".")
    return Dice(stages[-1].seed).hash


def may_be_known(stage: Stage) -> bool:
    """Whether anyone may know this stage's seed, so that it must take no more inputs."""
    return was_copied(stage) or was_revealed(stage)


def was_copied(stage: Stage) -> bool:
    """Whether the seed came in a backup or an archive. The original may have revealed it since."""
    return stage.sealed_in != database_identity()


def was_revealed(stage: Stage) -> bool:
    """Whether a turn has ended with this stage's dice, even if undone, or an archive gave them."""
    stages = Stage.objects.filter(campaign=stage.campaign_id)
    first = stages.filter(seed=stage.seed).order_by("pk").values("pk")[:1]
    archives = Decision.objects.filter(stage__in=stages.filter(pk__gt=first), act=TAKE_LAST_ARCHIVE)
    later = stages.filter(
        parent__turn=stage.turn, parent__seed=stage.seed, turn=F("parent__turn") + 1
    )
    return later.exists() or archives.exists()


def replacement(stage: Stage) -> str:
    """The log's line for dice that give way to new ones."""
    if was_copied(stage):
        # The seed is left out, since the original may still be playing with it.
        return (
            f"Turn {stage.turn} gets new dice, because its seed came from a backup or an archive, "
            f"and may have been revealed since. Its hash was {Dice(stage.seed).hash}."
        )
    return (
        f"Turn {stage.turn} gets new dice, because its seed, {stage.seed}, was revealed and "
        "what is resolved with it can now change."
    )


def _before_the_hash(turn_number: int) -> str:
    """Logs hold these words, and `published_hash` finds the hash by them: never reword them."""
    return f"The dice for turn {turn_number} are sealed. The SHA-256 hash of their seed is "
