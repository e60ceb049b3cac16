from campaign.models.annotations import Annotation
from campaign.models.campaigns import Campaign, Formation, FrozenScenario
from campaign.models.decisions import Decision, Verdict
from campaign.models.people import Conduct, ConductMark, LogEntry, Post, Role
from campaign.models.stages import Ending, Situation, Stage, StageKind

__all__ = [
    "Annotation",
    "Campaign",
    "Conduct",
    "ConductMark",
    "Decision",
    "Ending",
    "Formation",
    "FrozenScenario",
    "LogEntry",
    "Post",
    "Role",
    "Situation",
    "Stage",
    "StageKind",
    "Verdict",
]
