"""The numbers of the standard rules."""

from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON
from wargame.rulebook.rules.numbers import (
    AutoResolverRules,
    Equipment,
    KindRules,
    Posture,
    Rules,
    TacticalRules,
)

PRICES = {
    "M1A1": Equipment(100),
    "Challenger 1": Equipment(100, "M1A1 (HA)"),
    "Leopard 2": Equipment(90),
    "M60": Equipment(70, "Leopard 2A4 (no TIS)"),
    "Leopard 1": Equipment(70, "Leopard 2A4 (no TIS)"),
    "AMX 30": Equipment(70, "Leopard 2A4 (no TIS)"),
    "T80": Equipment(60, "Leopard 2A4"),
    "T72": Equipment(30, "Leopard 2A4 (no TIS)"),
    "M2A2 Bradley": Equipment(45),
    "Marder": Equipment(45),
    "AMX 10P": Equipment(45, "Marder"),
    "Scorpion / Scimitar": Equipment(45, "Marder"),
    "BMD2": Equipment(27),
    "BMP2": Equipment(25),
    "Stormer": Equipment(25, "M113"),
    "M113": Equipment(25),
    "VAB": Equipment(25, "BTR80"),
    "BMP1": Equipment(20),
    "MTLB": Equipment(15),
    "BTR80": Equipment(15),
    "Grizzly": Equipment(15, "BTR80"),
    "Jaguar": Equipment(30),
    "M901": Equipment(30),
    "Striker": Equipment(30, "Jaguar"),
    "VAB (Milan)": Equipment(30, "BRDM2 AT"),
    "Luchs": Equipment(15, "BTR80"),
    "Fox": Equipment(10, "BRDM2"),
    "BRDM2": Equipment(10),
    "HMMWV": Equipment(8),
    "VBL": Equipment(8, "HMMWV"),
    "Troops": Equipment(5, vehicle=False),
    "Truck": Equipment(4),
}

KINDS = {
    DIVISION: KindRules(stacking=3, pays_to_attack=True, digs=True),
    BRIGADE: KindRules(stacking=1, pays_to_attack=True, digs=True),
    ACR: KindRules(stacking=1, pays_to_attack=False, digs=True),
    RECON: KindRules(stacking=0, pays_to_attack=False, digs=False),
    HQ: KindRules(stacking=0, pays_to_attack=False, digs=False),
}

# Each row runs 1:4, 1:3, 1:2, 1:1, 2:1, 3:1, 4:1.
CALCULATOR: dict[Posture, dict[Posture, tuple[int, ...]]] = {
    Posture.HASTY_ATTACK: {
        Posture.DELIBERATE_DEFENSE: (7, 7, 7, 6, 5, 4, 3),
        Posture.HASTY_DEFENSE: (7, 6, 5, 4, 4, 3, 2),
    },
    Posture.DELIBERATE_ATTACK: {
        Posture.DELIBERATE_DEFENSE: (7, 7, 6, 5, 4, 3, 3),
        Posture.HASTY_DEFENSE: (6, 5, 4, 3, 3, 2, 2),
    },
    Posture.CONTACT: {
        Posture.CONTACT: (7, 6, 5, 4, 3, 2, 2),
    },
    Posture.HASTY_DEFENSE: {
        Posture.DELIBERATE_ATTACK: (7, 6, 5, 4, 3, 3, 2),
        Posture.HASTY_ATTACK: (6, 5, 4, 3, 3, 2, 2),
    },
    Posture.DELIBERATE_DEFENSE: {
        Posture.DELIBERATE_ATTACK: (5, 4, 4, 3, 2, 2, 2),
        Posture.HASTY_ATTACK: (4, 4, 3, 2, 2, 2, 2),
    },
}

STANDARD = Rules(
    equipment=PRICES,
    kinds=KINDS,
    stacking_limit=6,
    most_works=2,
    works_to_attack_deliberately=1,
    works_to_defend_deliberately=2,
    column_strength=0.5,
    calculator=CALCULATOR,
    highest_multiplier=7,
    asset_price=1000,
    assets_per_turn=1,
    hq_return_turns=2,
    tactical=TacticalRules(
        scale=8,
        most_vehicles=80,
        fewest_vehicles=4,
        walkover_ratio=10,
        per_player=4,
        fewest_per_player=3,
        most_per_player=12,
        wave_ratio=3,
        most_waves=3,
    ),
    auto_resolver=AutoResolverRules(
        rounds=8,
        attrition=0.055,
        luck=0.58,
        friction=0.3,
        winning_margin=1.22,
        no_show_advantage=1.5,
        postures={
            Posture.HASTY_ATTACK: 1.0,
            Posture.DELIBERATE_ATTACK: 1.2,
            Posture.CONTACT: 1.0,
            Posture.HASTY_DEFENSE: 1.25,
            Posture.DELIBERATE_DEFENSE: 2.45,
        },
    ),
)
