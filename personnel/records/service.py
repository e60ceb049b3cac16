"""One person's service in one campaign, and the medals that follow from it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.urls import reverse

from accounts.models import User
from campaign.history.outcome import Outcome
from campaign.models import Campaign, Post
from combat.dossiers.dossier import battle_title
from combat.rolls.reading import RollEntry
from personnel.medals.decorations import Decoration, Ribbon, ribbons_of
from personnel.models import Award
from wargame.rulebook.map.places import place_named
from wargame.rulebook.scenario.medals import EarnedBy, Medal
from wargame.rulebook.sides import Side


class PlayedBattle(NamedTuple):
    """`reported_at` is when it was first reported or ruled on, which a rollback leaves alone."""

    id: int
    campaign_id: int
    stage_id: int
    turn: int
    place: str
    verdict: str
    reported_at: datetime


@dataclass(frozen=True)
class FoughtBattle:
    campaign: Campaign
    battle: PlayedBattle
    entry: RollEntry

    @property
    def title(self) -> str:
        return battle_title(self.campaign.scenario, place_named(self.battle.place))

    @property
    def url(self) -> str:
        where = [self.campaign.slug, self.battle.stage_id, self.battle.place]
        return reverse("combat:battle", args=where)

    @property
    def won(self) -> bool:
        return self.battle.verdict == self.entry.side

    @property
    def result(self) -> str:
        words: dict[str, str] = {self.entry.side: "victory", self.entry.side.enemy: "defeat"}
        return words.get(self.battle.verdict, self.battle.verdict)


class Totals(NamedTuple):
    """`kills` is None unless a log gave any figure. Attendance is counted in turns."""

    battles: int
    wins: int
    battles_led: int
    kills: int | None
    turns_fought: int
    turns_called: int
    medals: int


@dataclass(eq=False)
class Service:
    """`played` is every battle that people fought in the campaign, and `battles` their own."""

    campaign: Campaign
    user: User
    outcome: Outcome | None
    played: list[PlayedBattle]
    posts: list[Post] = field(default_factory=list)
    battles: list[FoughtBattle] = field(default_factory=list)
    awards: list[Award] = field(default_factory=list)

    @cached_property
    def side(self) -> Side | None:
        """None for someone who was only a webmaster."""
        return next((Side(post.side) for post in self.posts if post.side), None)

    @property
    def chief_post(self) -> Post:
        """One on a side before a webmaster's, and one still held before one that ended."""
        return min(self.posts, key=lambda post: (not post.side, bool(post.ended_at)))

    @cached_property
    def turns_fought(self) -> set[int]:
        return {each.battle.turn for each in self.battles}

    @cached_property
    def turns_called(self) -> set[int]:
        """Those in which they could have fought: a battle was played, and they had a post."""
        return self.turns_fought | {
            battle.turn for battle in self.played if self._served(battle.reported_at)
        }

    @cached_property
    def decorations(self) -> list[Decoration]:
        """The highest first."""
        if not (side := self.side):
            return []
        medals = self.campaign.scenario.medals
        awarded = (Decoration(self.campaign, medals[a.medal], side, a) for a in self.awards)
        earned = (each for medal in medals.values() for each in self._earned(medal, side))
        return sorted([*awarded, *earned], key=lambda each: each.precedence)

    @property
    def ribbons(self) -> list[Ribbon]:
        return ribbons_of(self.decorations)

    @cached_property
    def totals(self) -> Totals:
        return totals_of([self])

    def _served(self, moment: datetime) -> bool:
        return any(post.side and post.was_held_at(moment) for post in self.posts)

    def _earned(self, medal: Medal, side: Side) -> Iterator[Decoration]:
        if medal.earned_by in COUNTS:
            so_far = accumulate(map(COUNTS[medal.earned_by], self.battles))
            for fought, count in zip(self.battles, so_far, strict=True):
                if count >= medal.count:
                    yield Decoration(self.campaign, medal, side, turn=fought.battle.turn)
                    return
        elif medal.automatic and self.outcome:
            end = self.campaign.current
            deserved = medal.earned_by is EarnedBy.SERVICE or self.outcome.winner is side
            if deserved and end.turn > 1 and self._served(end.opened_at):
                yield Decoration(self.campaign, medal, side)


def totals_of(services: Iterable[Service]) -> Totals:
    services = list(services)
    battles = [battle for service in services for battle in service.battles]
    kills = [each.entry.kills for each in battles if each.entry.kills is not None]
    return Totals(
        battles=len(battles),
        wins=sum(each.won for each in battles),
        battles_led=sum(each.entry.led for each in battles),
        kills=sum(kills) if kills else None,
        turns_fought=sum(len(service.turns_fought) for service in services),
        turns_called=sum(len(service.turns_called) for service in services),
        medals=sum(len(service.decorations) for service in services),
    )


COUNTS: dict[EarnedBy, Callable[[FoughtBattle], int]] = {
    EarnedBy.BATTLES: lambda fought: 1,
    EarnedBy.WINS: lambda fought: fought.won,
    EarnedBy.KILLS: lambda fought: fought.entry.kills or 0,
    EarnedBy.BATTLES_LED: lambda fought: fought.entry.led,
}
"""What each battle adds toward a medal."""
