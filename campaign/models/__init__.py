from campaign.models.campaigns import Campaign, Formation, FrozenScenario, Hex, Unit
from campaign.models.people import Conduct, ConductMark, LogEntry, Post, Role
from campaign.models.stages import Situation, Stage, StageKind

__all__ = [
    "Campaign",
    "Conduct",
    "ConductMark",
    "Formation",
    "FrozenScenario",
    "Hex",
    "LogEntry",
    "Post",
    "Role",
    "Situation",
    "Stage",
    "StageKind",
    "Unit",
]
