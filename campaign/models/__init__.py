from campaign.models.campaigns import Campaign, Formation, FrozenScenario, Hex, Unit
from campaign.models.people import ConductMark, Lapse, LogEntry, Post, Role
from campaign.models.stages import Situation, Stage, StageKind

__all__ = [
    "Campaign",
    "ConductMark",
    "Formation",
    "FrozenScenario",
    "Hex",
    "Lapse",
    "LogEntry",
    "Post",
    "Role",
    "Situation",
    "Stage",
    "StageKind",
    "Unit",
]
