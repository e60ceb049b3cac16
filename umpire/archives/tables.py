"""Which model and field each list and key of an archive stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_args

from django.db.models import Field, Model, QuerySet

from accounts.models import User
from campaign import models as campaign
from combat import models as combat
from orders import models as orders
from personnel import models as personnel
from umpire.archives.format.contents import Contents
from wargame.formats.fields import Section


@dataclass(frozen=True)
class Table:
    """`owner` leads from a row to its campaign. A key is named as its field, unless `renamed`."""

    name: str
    model: type[Model]
    owner: str
    renamed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        """By key."""
        holds = Contents.model_fields[self.name].annotation
        section: Any = next(iter(get_args(holds)), holds)
        by_name = {each.name: each for each in self.model._meta.fields}
        return {key: by_name[self.renamed.get(key, key)] for key in section.model_fields}

    def rows_of(self, owner: campaign.Campaign) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.owner: owner.pk})

    def rows_in(self, contents: Contents) -> list[Section]:
        rows = getattr(contents, self.name)
        return rows if isinstance(rows, list) else [rows]


_STAGE, _BATTLE, _FILE = "stage__campaign", "battle__stage__campaign", {"file": "upload"}

CAMPAIGN = Table("campaign", campaign.Campaign, "pk")
TABLES = (
    Table("posts", campaign.Post, "campaign"),
    Table("situations", campaign.Situation, "campaign"),
    Table("stages", campaign.Stage, "campaign"),
    Table("log", campaign.LogEntry, _STAGE),
    Table("marks", campaign.ConductMark, _STAGE),
    Table("decisions", campaign.Decision, _STAGE),
    Table("sheets", orders.OrderSheet, _STAGE),
    Table("computer_sheets", orders.ComputerSheet, _STAGE),
    Table("messages", orders.Message, _STAGE),
    Table("battle_settings", combat.BattleSettings, "campaign"),
    Table("weeks", combat.BattleWeek, _STAGE),
    Table("battles", combat.Battle, _STAGE),
    Table("game_logs", combat.GameLog, _BATTLE, _FILE),
    Table("scores", combat.Score, f"log__{_BATTLE}"),
    Table("replays", combat.Replay, _BATTLE, _FILE),
    Table("reports", combat.Report, _BATTLE),
    Table("rulings", combat.Ruling, _BATTLE),
    Table("parties", combat.Party, _BATTLE),
    Table("sign_ups", combat.SignUp, _BATTLE),
    Table("remarks", combat.Remark, _BATTLE),
    Table("missions", combat.Mission, "campaign", _FILE),
    Table("attachments", combat.Attachment, _BATTLE, _FILE),
    Table("set_up_files", combat.SetUpFile, _BATTLE, _FILE),
    Table("turn_files", combat.TurnFile, _BATTLE, _FILE),
    Table("clock_stops", combat.ClockStop, _STAGE),
    Table("screenshots", combat.Screenshot, _BATTLE, _FILE | {"filename": "name"}),
    Table("roll_corrections", combat.RollCorrection, _BATTLE),
    Table("awards", personnel.Award, "campaign"),
    Table("annotations", campaign.Annotation, "campaign"),
)
"""Each comes after those that it cannot do without."""

LIST_OF: dict[Any, str] = {table.model: table.name for table in TABLES} | {User: "people"}
"""Rows of these are named by their number. Formations and files have names of their own."""
