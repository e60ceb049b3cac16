from combat.models.battles import Battle, BattleSettings, BattleWeek, Party
from combat.models.missions import Attachment, Mission, SetUpFile
from combat.models.reports import Report, Ruling, Screenshot
from combat.models.schedules import Diary, Remark, SignUp
from combat.models.uploads import Upload

__all__ = [
    "Attachment",
    "Battle",
    "BattleSettings",
    "BattleWeek",
    "Diary",
    "Mission",
    "Party",
    "Remark",
    "Report",
    "Ruling",
    "Screenshot",
    "SetUpFile",
    "SignUp",
    "Upload",
]
