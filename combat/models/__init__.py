from combat.models.battles import Battle, BattleSettings, BattleWeek, Offer, Party
from combat.models.exchanges import ClockStop, TurnFile
from combat.models.logs import GameLog, Replay, Score
from combat.models.missions import Attachment, Mission, SetUpFile
from combat.models.reports import Report, Ruling, Screenshot
from combat.models.rolls import RollCorrection
from combat.models.schedules import Diary, Remark, SignUp
from combat.models.uploads import Upload

__all__ = [
    "Attachment",
    "Battle",
    "BattleSettings",
    "BattleWeek",
    "ClockStop",
    "Diary",
    "GameLog",
    "Mission",
    "Offer",
    "Party",
    "Remark",
    "Replay",
    "Report",
    "RollCorrection",
    "Ruling",
    "Score",
    "Screenshot",
    "SetUpFile",
    "SignUp",
    "TurnFile",
    "Upload",
]
