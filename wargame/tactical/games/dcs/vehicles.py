"""The ground units of DCS World that Fulda's missions use."""

from wargame.rulebook.sides import Side
from wargame.tactical.games.unit_types import UnitType

UNIT_TYPES = (
    UnitType("M-1 Abrams", "M1A2 Abrams", 100, ("M1 Abrams", "M1A2"), ("M1A1", "M1A1 (HA)")),
    UnitType("Challenger2", "Challenger 2", 100, (), ("Challenger 1", "M1A1 (HA)")),
    UnitType("leopard-2A4", "Leopard 2A4", 90, ("Leopard 2",)),
    UnitType("leopard-2A4_trs", "Leopard 2A4 Trs", 90, (), ("Leopard 2", "Leopard 2A4")),
    UnitType("Chieftain_mk3", "Chieftain Mk 3", 75, ("Chieftain",)),
    UnitType("M-60", "M60A3", 70, ("M60",)),
    UnitType("Leopard1A3", "Leopard 1A3", 70, ("Leopard 1",), ("AMX 30", "Leopard 2A4 (no TIS)")),
    UnitType("T-80B", "T-80B", 60, ("T80",)),
    UnitType("T-80UD", "T-80U", 65),
    UnitType("T-72B", "T-72B", 30, ("T72",)),
    UnitType("T62M", "T-62M", 26, ("T62",)),
    UnitType("T-55", "T-55", 22),
    UnitType("M-2 Bradley", "M2A2 Bradley", 45, ("M2 Bradley", "Bradley")),
    UnitType("Marder", "Marder", 45),
    UnitType("MCV-80", "Warrior", 45, ("MCV-80 Warrior",), ("AMX 10P",)),
    UnitType("CHAP_FV107", "FV107 Scimitar", 45, ("Scimitar", "Scorpion / Scimitar")),
    UnitType("CHAP_FV101", "FV101 Scorpion", 40, ("Scorpion",), ("Fox",)),
    UnitType("BMD-1", "BMD-1", 27, (), ("BMD2",)),
    UnitType("BMP-2", "BMP-2", 25),
    UnitType("BMP-1", "BMP-1", 20),
    UnitType("M-113", "M113", 25, (), ("Stormer",)),
    UnitType("TPZ", "TPz Fuchs", 25, ("Fuchs",), ("VAB", "Stormer")),
    UnitType("M1126 Stryker ICV", "M1126 Stryker", 25, (), ("Grizzly", "VAB", "Stormer")),
    UnitType("LAV-25", "LAV-25", 20, (), ("Luchs", "Grizzly")),
    UnitType("MTLB", "MT-LB", 15),
    UnitType("BTR-80", "BTR-80", 15),
    UnitType("BTR-70", "BTR-70", 13),
    UnitType("BTR-60", "BTR-60", 12),
    UnitType("VAB_Mephisto", "VAB Mephisto", 30, (), ("VAB (Milan)", "Jaguar", "Striker")),
    UnitType("M1045 HMMWV TOW", "HMMWV with TOW", 30, ("M1045 Humvee",), ("M901", "Striker")),
    UnitType("M1134 Stryker ATGM", "M1134 Stryker", 30, (), ("M901", "Striker", "VAB (Milan)")),
    UnitType("BRDM-2_malyutka", "9P133", 30, ("BRDM2 AT",)),
    UnitType("BRDM-2", "BRDM-2", 10),
    UnitType("M1043 HMMWV Armament", "Scout HMMWV", 8, ("HMMWV", "Humvee", "M1043 Humvee")),
    UnitType("Cobra", "Otokar Cobra", 8, (), ("VBL",)),
    UnitType("M 818", "Truck", 4, ("M939",), red_name="Ural-375"),
    UnitType(
        "Soldier M4",
        "Rifleman",
        5,
        ("Troops", "M4 Infantry"),
        vehicle=False,
        red_name="Infantry AK",
    ),
    UnitType("Soldier RPG", "Soldier with RPG", 8, ("RPG Infantry",), vehicle=False),
    UnitType("Soldier M249", "Machine gunner", 7, ("M249 Infantry",), vehicle=False),
)

ARTILLERY = {
    Side.RED: UnitType("SAU Akatsia", "2S3 Akatsia", also_called=("2S3 Akatsiya",)),
    Side.BLUE: UnitType("M-109", "M109", also_called=("M109 Paladin",)),
}
