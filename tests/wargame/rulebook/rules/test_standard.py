"""Part P. The conformance cases read every cell of the calculator."""

from wargame.rulebook.rules.standard import STANDARD

BY_PRICE = {
    100: ["M1A1", "Challenger 1"],
    90: ["Leopard 2"],
    70: ["M60", "Leopard 1", "AMX 30"],
    60: ["T80"],
    45: ["M2A2 Bradley", "Marder", "AMX 10P", "Scorpion / Scimitar"],
    30: ["T72", "Jaguar", "M901", "Striker", "VAB (Milan)"],
    27: ["BMD2"],
    25: ["BMP2", "Stormer", "M113", "VAB"],
    20: ["BMP1"],
    15: ["MTLB", "BTR80", "Grizzly", "Luchs"],
    10: ["Fox", "BRDM2"],
    8: ["HMMWV", "VBL"],
    5: ["Troops"],
    4: ["Truck"],
}
BY_STAND_IN = {
    "M1A1 (HA)": ["Challenger 1"],
    "Leopard 2A4 (no TIS)": ["M60", "Leopard 1", "AMX 30", "T72"],
    "Leopard 2A4": ["T80"],
    "Marder": ["AMX 10P", "Scorpion / Scimitar"],
    "M113": ["Stormer"],
    "BTR80": ["VAB", "Grizzly", "Luchs"],
    "Jaguar": ["Striker"],
    "BRDM2 AT": ["VAB (Milan)"],
    "BRDM2": ["Fox"],
    "HMMWV": ["VBL"],
}


def test_every_type_has_its_list_price():
    prices = {item: row.price for item, row in STANDARD.equipment.items()}
    assert prices == {item: price for price, items in BY_PRICE.items() for item in items}


def test_every_type_that_the_tactical_game_lacks_has_its_stand_in():
    stand_ins = {item: row.stand_in for item, row in STANDARD.equipment.items() if row.stand_in}
    assert stand_ins == {item: other for other, items in BY_STAND_IN.items() for item in items}
