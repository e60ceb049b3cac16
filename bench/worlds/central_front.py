"""Central Front with every post filled, played at random. Import it after `site.set_up`."""

from datetime import datetime
from itertools import product
from random import Random
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from bench.rig import site
from campaign import clock
from campaign.models import Post, Role, Stage
from campaign.roster import appointments
from combat.dossiers import dossiers_of
from combat.scheduling import seating
from orders.models import OrderSheet
from orders.sheets import drafting
from orders.sheets.merging import Edit, Edits
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.forces.orders import HOLD, Orders
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.sides import Side

ROLES = (Role.CO, Role.XO, Role.PLAYER)


class CentralFront:
    """Its people are `umpire`, a webmaster with no side, and such as `co-8ga`, after `prefix`."""

    def __init__(self, prefix: str = "", seed: int = 0, war: Any = None, **changes: Json) -> None:
        """A given `war` has other formations too, which are staffed already and are left alone."""
        self.prefix, self.random = prefix, Random(seed)
        if war is None:
            scenario = shipped_file("central-front")
            scenario |= {key: scenario.get(key, {}) | change for key, change in changes.items()}
            war = site.wars().War(travel, scenario, cast={})
        self.war: Any = war
        staffed = {post.formation for post in war.seat(None).roster}
        self.formations = [each for each in war.campaign.formations.all() if each not in staffed]
        # Straight into the table, since each appointment reads the whole roster.
        Post.objects.bulk_create(
            Post(
                campaign_id=war.pk,
                user=_user(self.name(role, f.key)),
                role=role,
                side=f.side,
                formation=f,
            )
            for f, role in product(self.formations, ROLES)
        )
        umpire = _user(f"{prefix}umpire")
        appointments.appoint(war.seat("webmaster"), umpire, Role.WEBMASTER)

    def name(self, role: Role, key: str) -> str:
        return f"{self.prefix}{role}-{key}"

    def cookies(self, who: str) -> str:
        name = settings.SESSION_COOKIE_NAME
        return f"{name}={self.war.client(self.prefix + who).cookies[name].value}"

    def deputize(self, who: str, side: Side) -> list[str]:
        """Make someone a deputy in all of a side's formations. Returns their keys."""
        user, own = _user(self.prefix + who), [f for f in self.formations if f.side == side]
        Post.objects.bulk_create(
            Post(campaign_id=self.war.pk, user=user, role=Role.DEPUTY, side=side, formation=each)
            for each in own
        )
        return [each.key for each in own]

    def give_orders(self, *still_drafting: str) -> None:
        """Every CO gives each unit a legal order, and submits unless still drafting."""
        war = self.war
        position, stage, rules = war.position, war.stage, war.campaign.scenario.rules
        for formation in self.formations:
            if drafting.owes_orders(position, formation):
                who = self.name(Role.CO, formation.key)
                offered = options_for(rules, position, position.units_of(formation.key))
                edits = {id: Edit(HOLD, self._choose(each)) for id, each in offered.items()}
                drafting.save_draft(war.seat(who), stage, formation, Edits(edits))
                if formation.key not in still_drafting:
                    war.submit(formation.key, who=who)

    def store_orders(self) -> None:
        """The same sheets, submitted, in a tenth of the time. For turns that are only history."""
        war = self.war
        position, stage, seat = war.position, war.stage, war.seat(None)
        for formation in self.formations:
            if drafting.owes_orders(position, formation):
                units = position.units_of(formation.key)
                offered = options_for(seat.campaign.scenario.rules, position, units)
                orders = Orders({id: self._choose(each) for id, each in offered.items()})
                submitted_sheet(stage, seat.holder(Role.CO, formation), orders).save()

    def play(self, turns: int) -> None:
        for _ in range(turns):
            self.store_orders()
            self.war.pass_deadline()
            self.war.pass_deadline()

    def prepare_battles(self) -> int:
        """Each live battle gets a mission and a player a side, and every other one a report."""
        war = self.war
        dossiers = dossiers_of(war.seat(None), war.stage)
        for number, dossier in enumerate(each for each in dossiers if each.live):
            place = dossier.row.place
            war.give_a_mission(place)
            for side in Side:
                own = war.dossier(self.name(Role.PLAYER, dossier.formations(side)[0].key), place)
                seating.take(own, seating.places_of(own, side)[0].name)
            if number % 2:
                reporter = self.name(Role.CO, dossier.formations(Side.BLUE)[0].key)
                war.report(reporter, "blue", place=place)
        return len(dossiers)

    def _choose(self, options: Any) -> Any:
        attacks = [option for option in options if option.maneuver == "attack"]
        return self.random.choice(attacks or options).order


def submitted_sheet(stage: Stage, post: Post, orders: Orders) -> OrderSheet:
    assert post.formation_id
    given = {"submitted_by_id": post.user_id, "submitted_at": clock.now(), "revision": 1}
    return OrderSheet(
        stage=stage, formation_id=post.formation_id, lines=write_orders(orders), **given
    )


def _user(name: str) -> User:
    return User.objects.get_or_create(username=name)[0]


def travel(moment: datetime) -> None:
    clock.run_ahead(moment - timezone.now())
