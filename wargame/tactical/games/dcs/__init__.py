"""DCS World, with the Combined Arms module."""

from wargame.tactical.games.dcs.maps import STAND_INS
from wargame.tactical.games.dcs.vehicles import ARTILLERY, UNIT_TYPES
from wargame.tactical.games.game import MissionRequest, TacticalGame, Writer, WrittenMission
from wargame.tactical.losses.dcs_log import read_dcs_log
from wargame.tactical.losses.tacview import read_tacview


def _write(request: MissionRequest) -> WrittenMission:
    # pydcs is optional, and takes over 50 MB, so only a process that writes a mission loads it.
    from wargame.tactical.games.dcs.writer import write

    return write(request)


GAME = TacticalGame(
    "dcs",
    "DCS World",
    ".miz",
    readers=(read_tacview, read_dcs_log),
    unit_types=UNIT_TYPES,
    support_types=tuple(ARTILLERY.values()),
    writer=Writer(
        _write, tuple(STAND_INS), "Combined Arms and the mission’s map", library="dcs", extra="dcs"
    ),
)
