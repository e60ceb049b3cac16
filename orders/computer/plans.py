"""One plan of the computer's: made when it is asked for, unless it was made ahead."""

import json
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.utils.crypto import salted_hmac

from campaign.cache import memoized
from campaign.models import Campaign, Stage
from campaign.storage.situations import Viewpoint
from orders.models import ComputerPlan
from wargame.computer.commander import joint_orders, sheet_of
from wargame.computer.levels import Level
from wargame.formats.sections.orders import read_orders, write_orders
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.sides import Side
from wargame.rulebook.visibility.secrets import Known

logger = logging.getLogger(__name__)

Sheets = dict[str, Orders]
"""By formation key."""

MOST_UNITS_WHILE_WAITING = 300
"""A page makes no plan in a larger war, nor at the hard level."""


@dataclass(frozen=True)
class Brief:
    """Which formations to plan for, to fit what their side has decided."""

    campaign: Campaign
    stage: Stage
    side: Side
    formations: Collection[str]
    decided: Orders
    level: Level

    @cached_property
    def known(self) -> Known:
        return known_to(self.side, self.campaign, self.stage)

    @cached_property
    def seed(self) -> str:
        """The site's secret keeps the enemy from running the same plan."""
        subject = f"{self.campaign.slug}/{self.stage.turn}/{self.side}"
        return salted_hmac("computer", subject, algorithm="sha256").hexdigest()

    @cached_property
    def digest(self) -> str:
        """Of all that a plan depends on, so one made earlier is used only if it is still right."""
        parts = [self.campaign.frozen_scenario_id, self.seed, self.level, list(self.formations)]
        given = json.dumps([*parts, write_orders(self.decided)], sort_keys=True)
        return sha256((given + self.stage.situation.record).encode()).hexdigest()

    @property
    def is_quick(self) -> bool:
        is_small = len(self.campaign.scenario.opening.units) <= MOST_UNITS_WHILE_WAITING
        return is_small and self.level is not Level.HARD


def known_to(side: Side, campaign: Campaign, stage: Stage) -> Known:
    record = stage.situation.record
    return Viewpoint(campaign.scenario, record, side, turn_is_over=False, fog_is_lifted=False).known


def plan(brief: Brief) -> Sheets | None:
    """None if the planner fails."""
    try:
        return dict(_planned(brief))
    except Exception:
        logger.exception("The computer could not plan for campaign %s", brief.campaign.pk)
        return None


def is_stored(brief: Brief) -> bool:
    return ComputerPlan.objects.filter(campaign=brief.campaign, digest=brief.digest).exists()


def store(campaign: Campaign, briefs: Collection[Brief]) -> None:
    """Keep these briefs' plans, and no others."""
    for brief in briefs:
        if not is_stored(brief) and (sheets := plan(brief)) is not None:
            lines = write_orders(combined(sheets.values()))
            row = ComputerPlan(campaign=campaign, digest=brief.digest, lines=lines)
            ComputerPlan.objects.bulk_create([row], ignore_conflicts=True)
    others = ComputerPlan.objects.filter(campaign=campaign)
    others.exclude(digest__in=[brief.digest for brief in briefs]).delete()


@memoized(lambda sheets: 20_000 + 2000 * len(sheets), key=lambda brief: brief.digest)
def _planned(brief: Brief) -> Sheets:
    if row := ComputerPlan.objects.filter(campaign=brief.campaign, digest=brief.digest).first():
        orders = read_orders(row.lines)
    else:
        # Read back as it would be stored, so that the order of a sheet's lines cannot matter.
        decided = read_orders(json.loads(json.dumps(write_orders(brief.decided), sort_keys=True)))
        scenario, known = brief.campaign.scenario, brief.known
        orders = joint_orders(scenario, known, brief.formations, decided, brief.seed, brief.level)
    return {key: sheet_of(key, brief.known, orders) for key in brief.formations}
