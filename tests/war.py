"""A small campaign with the whole cast, and short ways to play it.

  A   B   C   D | E   F   G   H   I         Blue has columns A to D, and Red the rest.
2 .   .   .   a2| g2  .   .   .   .         A road runs along row 4.
4 ahq .   a3  a1| g1  g3  .   .   ghq       Formation `armor` is a1, a2, a3 and ahq,
5 .   .   .   . | t1  .   .   .   .         `panzer` is p1 and phq, `guards` is g1, g2, g3
6 phq .   .   p1| .   .   .   .   thq       and ghq, and `tanks` is t1 and thq.
"""

from datetime import UTC, datetime
from random import Random

from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Role
from campaign.permissions import seat_of
from campaign.roster import appointments
from campaign.storage import situations
from combat.dossiers import dossier_of
from combat.reports import reporting
from combat.uploads import Sent
from orders.sheets import drafting
from orders.sheets.merging import Edit, Edits
from orders.sheets.spending import Spending
from orders.sheets.wording import from_code
from tests.clients import Client
from umpire.clock import resolution
from umpire.desk import rulings
from umpire.setup.founding import start_campaign
from umpire.uptime import outages
from wargame.rulebook.forces.orders import HOLD
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

MONDAY = datetime(2027, 1, 4, 18, tzinfo=UTC)
TUESDAY_NIGHT = datetime(2027, 1, 6, 6, tzinfo=UTC)
SUNDAY_NIGHT = datetime(2027, 1, 11, 6, tzinfo=UTC)

CAST = {
    "co": (Role.CO, "guards"),
    "xo": (Role.XO, "guards"),
    "deputy": (Role.DEPUTY, "guards"),
    "player": (Role.PLAYER, "guards"),
    "ally": (Role.CO, "tanks"),
    "enemy": (Role.CO, "armor"),
    "enemy-ally": (Role.CO, "panzer"),
}
"""Besides these there are the `webmaster`, a signed-in `stranger`, and None for a visitor."""

T80 = "Leopard 2A4"
CO_OF = {formation: who for who, (role, formation) in CAST.items() if role == Role.CO}


def _unit(id, formation, kind, hex, equipment=None, **more):
    looks = {"arm": "armor" if equipment else "headquarters", "size": "brigade"}
    names = {"id": id, "name": f"Unit {id.upper()}", "label": id, "formation": formation}
    return names | looks | {"kind": kind, "hex": hex, "equipment": equipment or {}} | more


def _formation(id, side, assets):
    stores = {"assets": assets, "logistics": 3000, "income": 500}
    return {"id": id, "name": f"The {id.title()}", "side": side} | stores


SCENARIO = {
    "format": 1,
    "id": "small",
    "title": "A Small War",
    "sides": {"red": {"name": "East"}, "blue": {"name": "West"}},
    "victory": {"last_turn": 3, "objectives": ["D4", "B4"], "red_needs": 1},
    "map": {
        "columns": 9,
        "rows": 7,
        "roads": {"A4": [f"{column}4" for column in "ABCDEFGHI"]},
        "sources": {"blue": ["A4"], "red": ["I4"]},
    },
    "geography": {"towns": [{"name": "Altdorf", "hex": "D4"}]},
    "control": {"blue": ["A1:D7"], "red": ["E1:I7"]},
    "formations": [
        _formation("armor", "blue", 1),
        _formation("panzer", "blue", 0),
        _formation("guards", "red", 2),
        _formation("tanks", "red", 2),
    ],
    "units": [
        _unit("ahq", "armor", "hq", "A4"),
        _unit("a1", "armor", "brigade", "D4", {"M1A1": 80, "M113": 40}),
        _unit("a2", "armor", "acr", "D2", {"M1A1": 10}),
        _unit("a3", "armor", "brigade", "C4", {"M1A1": 60}, authorized={"M1A1": 80}),
        _unit("phq", "panzer", "hq", "A6"),
        _unit("p1", "panzer", "brigade", "D6", {"Leopard 2": 80}),
        _unit("ghq", "guards", "hq", "I4"),
        _unit("g1", "guards", "division", "E4", {"T80": 240, "BMP2": 80}),
        _unit("g2", "guards", "division", "E2", {"T80": 240}),
        _unit("g3", "guards", "division", "F4", {"T80": 200}, authorized={"T80": 240, "BMP2": 80}),
        _unit("thq", "tanks", "hq", "I6"),
        _unit("t1", "tanks", "division", "E5", {"T72": 240}),
    ],
}


class War:
    """`travel` moves the frozen clock."""

    def __init__(self, travel, scenario=SCENARIO, *, public=False, week=None, cast=CAST):
        self.travel = travel
        webmaster = User.objects.get_or_create(username="webmaster", is_superuser=True)[0]
        namesakes = Campaign.objects.filter(title__startswith=scenario["title"]).count()
        title = scenario["title"] + "!" * namesakes
        self.pk = start_campaign(
            webmaster, scenario, title=title, week=week or Week(), public=public
        ).pk
        User.objects.get_or_create(username="stranger")
        self.enlist(cast)

    @classmethod
    def of(cls, campaign, travel):
        """A campaign that was made some other way."""
        war = cls.__new__(cls)
        war.travel, war.pk = travel, campaign.pk
        return war

    def enlist(self, cast=CAST):
        for who, (role, key) in cast.items():
            user = User.objects.get_or_create(username=who)[0]
            appointments.appoint(self.seat("webmaster"), user, role, formation=self.formation(key))

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.pk)

    @property
    def stage(self):
        return self.campaign.current

    @property
    def position(self):
        return situations.whole_truth(self.campaign, self.stage)[0].position

    def where(self, unit):
        return str(self.position.units[unit].hex)

    def formation(self, key):
        return self.campaign.formations.get(key=key)

    def seat(self, who):
        return seat_of(who and User.objects.get(username=who), self.campaign)

    def client(self, who):
        client = Client()
        if who:
            client.force_login(User.objects.get(username=who))
        return client

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])

    def text(self, who, name, *args):
        """A page as someone gets it."""
        response = self.client(who).get(self.url(name, *args), follow=True)
        assert response.status_code == 200
        return response.text

    def draft(self, key, *, who=None, assets=0, **orders):
        """Orders are the order form's codes, such as `g1="move-W"` or `g3="replace?T80=5"`."""
        seat = self.seat(who or CO_OF[key])
        sheet = drafting.sheets_of_side(seat, self.stage).get(key)
        stored = sheet.orders.units if sheet else {}
        lines = {id: Edit(stored.get(id, HOLD), from_code(code)) for id, code in orders.items()}
        drafting.save_draft(
            seat, self.stage, self.formation(key), Edits(lines, Edit(Spending(), Spending(assets)))
        )

    def submit(self, key, *, who=None, **orders):
        self.draft(key, who=who, **orders)
        seat = self.seat(who or CO_OF[key])
        sheet = drafting.sheets_of_side(seat, self.stage).get(key)
        revision = sheet.revision if sheet else 0
        return drafting.submit(
            seat, self.stage, self.formation(key), revision=revision, arrived=clock.now()
        )

    def dossier(self, who=None, place="D4"):
        """A battle of the latest battles stage, as someone sees it."""
        return dossier_of(self.seat(who), self.campaign.stages.filter(kind="battles").last(), place)

    def battle_url(self, name, *more, place="D4"):
        return self.dossier(place=place).url_of(name, *more)

    def report(self, who, winner, *, place="D4", red=None, blue=None, narrative=""):
        """Losses are by the debriefing's names, in which a T80 is a Leopard 2A4."""
        result = Result(winner and Side(winner), {Side.RED: red or {}, Side.BLUE: blue or {}})
        dossier = self.dossier(who, place)
        own = dossier.reports.get(dossier.seat.side)
        account = reporting.ReportContents(result, dossier.row.edition, own and own.pk, narrative)
        reporting.file_report(dossier, account, arrived=clock.now())

    def rule(self, result, *, place="D4", who="webmaster", **more):
        dossier = self.dossier(who, place)
        seen = (dossier.row.edition, dossier.row.ruling_id)
        rulings.rule(dossier, result, "I watched it", seen=seen, **more)

    def give_a_mission(self, place="D4"):
        """With none of the notices or checks of attaching one properly."""
        row, by = self.dossier(place=place).row, self.seat("webmaster").user
        upload = Sent("battle.sce", b"a mission").store()
        row.attachment = row.attachments.create(
            upload=upload, filename="battle.sce", attached_by=by
        )
        row.save()

    def pass_deadline(self):
        self.travel(self.stage.deadline + resolution.GRACE)
        assert resolution.resolve_if_due(self.pk)

    def run_until(self, moment):
        """The site has been up all the while, and now resolves what is due."""
        self.travel(moment)
        outages.carry_on()
        outages.beat()
        resolution.resolve_if_due(self.pk)

    def to_battle(self):
        """Red attacks Altdorf (D4) with g1, at 1:1. Red fields 30 T80 and Blue 10 M1A1."""
        self.submit("guards", g1="move-W")
        self.pass_deadline()

    def order_at_random(self, random):
        """Every CO submits legal orders, half of them attacks where there is one to make."""
        position, stage, rules = self.position, self.stage, self.campaign.scenario.rules
        for post in self.seat(None).roster:
            if post.role == Role.CO and drafting.owes_orders(position, post.formation):
                key, who = post.formation.key, post.user.username
                offered = options_for(rules, position, position.units_of(key))
                edits = {id: Edit(HOLD, _pick(random, each)) for id, each in offered.items()}
                drafting.save_draft(self.seat(who), stage, post.formation, Edits(edits))
                self.submit(key, who=who)

    def play_at_random(self, turns, seed=0):
        """Whole turns of random orders, in which no one reports."""
        random = Random(seed)
        for _ in range(turns):
            self.order_at_random(random)
            self.pass_deadline()
            self.pass_deadline()


def _pick(random, options):
    attacks = [option for option in options if option.maneuver == "attack"]
    return random.choice(attacks if attacks and random.random() < 0.5 else options).order


def one_co_each(scenario):
    """A cast for a shipped scenario, whose COs are named like `co-3ad`."""
    return {f"co-{each['id']}": (Role.CO, each["id"]) for each in scenario["formations"]}
