"""Check that the rows of an imported archive are consistent with each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from campaign.maps.annotations.figures import MOST_ANNOTATIONS, faults_of, tidied
from campaign.models import Formation
from umpire.archives.format import battles, campaigns
from umpire.archives.format.contents import Contents
from umpire.archives.records import Record, follows
from umpire.archives.tables import CAMPAIGN, LIST_OF, TABLES
from wargame.cartography.overlays.annotations import Figure
from wargame.formats.faults import BadFile, Fault
from wargame.formats.fields import validated
from wargame.formats.sections.edits import EditSection
from wargame.formats.sections.orders import OrdersSection
from wargame.formats.sections.position import unknown_equipment
from wargame.formats.sections.results import ResultsSection
from wargame.formats.sections.standing_orders import StandingSection
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

MOST_STAGES = 2_000
MOST_PEOPLE = 5_000
MOST_HEXES = 20_000_000
"""A record of a few bytes can claim a whole map, so its size is no bound on the work."""
SEQUELS = {
    "orders": {("battles", 0)},
    "battles": {("ruling", 0), ("orders", 1), ("over", 1)},
    "ruling": {("orders", 1), ("over", 1)},
}
"""What may follow each kind of stage, with the turns gained. An ending may follow any."""
UNIQUE = {
    "sheets": ("stage", "formation"),
    "computer_sheets": ("stage", "formation"),
    "weeks": ("stage",),
    "battles": ("stage", "place"),
    "parties": ("battle", "side"),
    "sign_ups": ("battle", "user"),
    "game_logs": ("battle", "side", "file"),
    "replays": ("battle", "side", "file"),
    "screenshots": ("battle", "side", "file"),
    "roll_corrections": ("battle", "user"),
}


def broken_links(contents: Contents, scenario: Scenario) -> Iterator[Fault]:
    """Every other check may then follow a link without looking."""
    for name, most in (("stages", MOST_STAGES), ("people", MOST_PEOPLE)):
        if len(getattr(contents, name)) > most:
            yield Fault(name, f"there are more than the limit of {most:,}")
    board = scenario.opening.board
    if len(contents.situations) * len(board.graph) > MOST_HEXES:
        yield Fault(
            "situations", f"their maps add up to more than the limit of {MOST_HEXES:,} hexes"
        )
    for table in (CAMPAIGN, *TABLES):
        rows = table.rows_in(contents)
        for key, field in table.fields.items():
            to = LIST_OF.get(field.related_model)
            for place, row in enumerate(rows if field.is_relation else ()):
                if (value := getattr(row, key)) is None:
                    continue
                where = f"{table.name}[{place}].{key}"
                if to and value > (place if to == table.name else len(getattr(contents, to))):
                    earlier = "earlier " if to == table.name else ""
                    yield Fault(where, f"{to} has no {earlier}row of that number")
                if field.related_model is Formation and value not in scenario.formation_names:
                    yield Fault(where, f"the scenario has no formation {value!r}")
        keys = UNIQUE.get(table.name, ())
        if keys and len({tuple(getattr(row, key) for key in keys) for row in rows}) < len(rows):
            yield Fault(table.name, f"two rows have the same {' and '.join(keys)}")


@dataclass(frozen=True)
class ConsistencyChecks:
    contents: Contents
    scenario: Scenario
    records: list[Record]

    def faults(self) -> Iterator[Fault]:
        """Those of the first list that has any, since each check leans on those before it."""
        checks = {
            "posts": self._post,
            "situations": self._situation,
            "stages": self._stage,
            "sheets": self._sheet,
            "computer_sheets": self._sheet,
            "battles": self._battle,
            "reports": self._report,
            "parties": self._party,
            "missions": self._mission,
            "roll_corrections": self._on_a_side,
            "awards": self._award,
            "annotations": self._annotation,
        }
        for name, check in checks.items():
            found = [
                Fault(f"{name}[{number - 1}]", cause)
                for number, row in enumerate(getattr(self.contents, name), 1)
                for cause in _causes(check(number, row))  # type: ignore[operator]
            ]
            if found:
                return iter(found)
        return self._as_a_whole()

    def history(self) -> set[int]:
        """The numbers of the current stage and its ancestors."""
        line, number = set(), self.contents.campaign.stage or None
        while number:
            line.add(number)
            number = self.contents.stages[number - 1].parent
        return line

    def _record_of(self, stage: int) -> Record:
        return self.records[self.contents.stages[stage - 1].situation - 1]

    def _first_version(self, situation: int) -> int:
        while earlier := self.contents.situations[situation - 1].amends:
            situation = earlier
        return situation

    def _post(self, number: int, post: campaigns.Post) -> Iterator[str]:
        formation = self.scenario.opening.formations.get(post.formation or "")
        fits = (formation.side == post.side) if formation else post.role in ("player", "webmaster")
        if not fits or (post.role == "webmaster") != (not post.side):
            yield "its role, side and formation do not fit together"

    def _situation(self, number: int, situation: campaigns.Situation) -> Iterator[str]:
        record = self.records[number - 1]
        if situation.amends:
            validated(EditSection, situation.inputs, "inputs")
            before = self.records[situation.amends - 1]
            same_turn = before.turn == record.turn
            if not (same_turn and follows(before, record)):
                yield "it is no edit of the situation that it amends"
            if before.battles != record.battles:
                yield "an edit cannot change a declared battle"
        elif situation.inputs.keys() & OrdersSection.model_fields:
            orders = validated(OrdersSection, situation.inputs, "inputs")
            yield from map(str, orders.order_faults(self.scenario.rules, record.roster))
        else:
            validated(ResultsSection, situation.inputs, "inputs")

    def _stage(self, number: int, stage: campaigns.Stage) -> Iterator[str]:
        record, first = self._record_of(number), self._first_version(stage.situation)
        if stage.turn != record.turn:
            yield "its turn is not its situation's"
        if (stage.deadline is None) != (stage.kind in ("recruiting", "over")):
            yield "it should have a deadline, unless the campaign is recruiting or over"
        if (stage.closed_at is None) != (number == self.contents.campaign.stage):
            yield "the current stage should be open, and every other closed"
        if stage.paused_at and not stage.deadline:
            yield "with no deadline, it cannot be paused"
        if (stage.ending and stage.kind != "over") or (
            stage.ending == "conceded" and not stage.winner
        ):
            yield "its kind, ending and winner do not fit together"
        if record.battles and stage.kind not in ("battles", "ruling"):
            yield "a stage of its kind has no battles"
        if stage.kind == "battles" and "results" in self.contents.situations[first - 1].inputs:
            yield "its situation should come of orders, and not of results"
        if stage.parent is None:
            if (stage.kind, stage.turn) not in (("recruiting", 1), ("orders", 1)):
                yield "a stage with no parent should begin turn 1"
            return
        parent = self.contents.stages[stage.parent - 1]
        step = (stage.kind, stage.turn - parent.turn)
        cut_short = step == ("over", 0) and parent.kind != "over"
        if not (cut_short if stage.ending else step in SEQUELS.get(parent.kind, ())):
            yield "it cannot follow its parent"
        elif stage.kind == "ruling":
            same = first == self._first_version(parent.situation)
            if not (same and follows(self._record_of(stage.parent), self._record_of(number))):
                yield "a wait for a ruling should go on from its parent's situation"
        elif not follows(self._record_of(stage.parent), self.records[first - 1]):
            yield "its situation does not follow from its parent's"

    @cached_property
    def _parts(self) -> dict[int, set[str]]:
        """By stage, those that its sheets split off. Troops may embark on another formation's."""
        parts: dict[int, set[str]] = defaultdict(set)
        for sheet in (*self.contents.sheets, *self.contents.computer_sheets):
            if "regroupings" in sheet.lines:
                with suppress(BadFile):  # It is told with its own row.
                    lines = validated(OrdersSection, sheet.lines)
                    parts[sheet.stage].update(lines.parts(self._record_of(sheet.stage).roster))
        return parts

    def _sheet(self, number: int, sheet: campaigns.ComputerSheet) -> Iterator[str]:
        position = self._record_of(sheet.stage).roster
        lines = validated(OrdersSection, sheet.lines, "lines")
        parts = self._parts[sheet.stage]
        yield from map(str, lines.order_faults(self.scenario.rules, position, comrades=parts))
        own = {unit.id for unit in position.units_of(sheet.formation)}
        own |= {split.id for each in lines.regroupings.values() for split in each.splits}
        named = {*lines.orders, *lines.allotments, *lines.dispositions}
        if named - own or {*lines.buy_assets, *lines.regroupings} - {sheet.formation}:
            yield "it gives orders for another formation"
        if self.contents.stages[sheet.stage - 1].kind != "orders":
            yield "its stage takes no orders"
        if not isinstance(sheet, campaigns.Sheet):
            return
        if bool(sheet.submitted_at) != bool(sheet.submitted_by):
            yield "a submission has both a time and an author"
        standing = validated(StandingSection, {"standing": sheet.standing})
        yield from map(str, standing.faults(self.scenario.opening.board))
        if standing.standing.keys() - own:
            yield "it has standing orders for another formation"

    def _battle(self, number: int, row: battles.Battle) -> Iterator[str]:
        contents, record = self.contents, self._record_of(row.stage)
        battle = next((each for each in record.battles if str(each.hex) == row.place), None)
        if battle is None or contents.stages[row.stage - 1].kind != "battles":
            yield f"its stage declares no battle in {row.place!r}"
            return
        own = (
            (row.attachment, contents.attachments),
            (row.confirmed, contents.reports),
            (row.ruling, contents.rulings),
        )
        if any(link and rows[link - 1].battle != number for link, rows in own):
            yield "it points to another battle's mission, report or ruling"
        for side, force in (row.forces or {}).items():
            if {*force.fielded, *force.stand_ins} - {*record.held[battle.hex, side]}:
                yield f"{side} fields equipment that it does not hold"

    def _report(self, number: int, report: battles.Report) -> Iterator[str]:
        log = self.contents.game_logs[report.log - 1] if report.log else None
        if log and (log.battle, log.side) != (report.battle, report.side):
            yield "it points to a log that is not its own"

    def _party(self, number: int, party: battles.Party) -> Iterator[str]:
        report = self.contents.reports[party.report - 1] if party.report else None
        if report and (report.battle, report.side) != (party.battle, party.side):
            yield "it points to a report that is not its own"

    def _mission(self, number: int, mission: battles.Mission) -> Iterator[str]:
        items = [item for fielded in mission.forces.values() for item in fielded]
        yield from map(str, unknown_equipment(self.scenario.rules, "forces", items))

    @cached_property
    def _players(self) -> set[int]:
        return {post.user for post in self.contents.posts if post.side}

    def _on_a_side(
        self, number: int, row: battles.RollCorrection | campaigns.Award
    ) -> Iterator[str]:
        if row.user not in self._players:
            yield "it is for someone who never had a post on a side"

    def _award(self, number: int, award: campaigns.Award) -> Iterator[str]:
        yield from self._on_a_side(number, award)
        if not (medal := self.scenario.medals.get(award.medal)) or medal.automatic:
            yield f"the scenario has no medal {award.medal!r} that can be awarded"

    def _annotation(self, number: int, row: campaigns.Annotation) -> Iterator[str]:
        figure = Figure(row.kind, tuple((x, y) for x, y in row.points), row.text, row.color)
        yield from (fault.cause for fault in faults_of(self.scenario.opening.board, figure))
        if row.text != tidied(row.text):
            yield "its text should be one line of printable characters"
        if bool(row.erased_by) != bool(row.erased_at) or (row.erased_at and not row.until):
            yield "an erasure has a stage, a time and an author"

    def _annotations_together(self) -> Iterator[Fault]:
        rows = self.contents.annotations
        latest = [(row.side, row.key) for row in rows if row.erased_at or not row.until]
        if len(set(latest)) < len(latest):
            yield Fault("annotations", "two have the same side and key, and neither was replaced")
        on_the_map = Counter(row.side for row in rows if not row.until)
        if max(on_the_map.values(), default=0) > MOST_ANNOTATIONS:
            yield Fault("annotations", f"a side has more than {MOST_ANNOTATIONS} on its map")

    def _as_a_whole(self) -> Iterator[Fault]:
        yield from self._annotations_together()
        contents, history = self.contents, self.history()
        held = Counter((post.formation, post.role) for post in contents.posts if not post.ended_at)
        if any(count > 1 and role in ("co", "xo") for (_, role), count in held.items()):
            yield Fault("posts", "a formation has two COs or two XOs")
        if len(contents.parties) != len(contents.battles) * len(Side):
            yield Fault("parties", "each battle needs one for each side")
        if any((s.slot_day is None) != (s.slot_time is None) for s in contents.battle_settings):
            yield Fault("battle_settings", "a standing slot has both a day and a time")
        weeks, fought = (
            {w.stage for w in contents.weeks},
            Counter(b.stage for b in contents.battles),
        )
        for number, stage in enumerate(contents.stages, 1):
            where, is_fought = f"stages[{number - 1}]", stage.kind == "battles"
            if stage.undone == (number in history):
                yield Fault(where, "it should be undone just if it is not in the history")
            if is_fought != (number in weeks):
                yield Fault(where, "a stage of battles has a row in weeks, and no other has")
            if is_fought and fought[number] != len(self._record_of(number).battles):
                yield Fault(where, "each of its battles needs a row in battles")


def _causes(check: Iterator[str]) -> Iterator[str]:
    try:
        yield from check
    except BadFile as error:
        yield from map(str, error.faults)
