"""The steps of a plan for a war of loose pieces."""

from wargame.computer.pieces.air_force import AirForce
from wargame.computer.pieces.army import Army
from wargame.computer.pieces.attacks import Attacks
from wargame.computer.pieces.convoys import Convoys
from wargame.computer.pieces.fronts import Fronts
from wargame.computer.pieces.navy import Navy
from wargame.computer.pieces.patrols import patrol
from wargame.computer.pieces.war import War
from wargame.computer.stacks.muster import Muster
from wargame.computer.stacks.steps import merge_those_together
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.movement.piece_moves import PieceMoves
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.scenario.definition import Scenario


def is_a_war_of_pieces(scenario: Scenario) -> bool:
    """Pieces move and roll by type. There are no HQs, assets or ports, for which it cannot plan."""
    rules, units = scenario.rules, scenario.opening.units.values()
    sea = rules.option(Sea)
    return (
        bool(rules.option(DiceNumbers) and rules.option(PieceMoves))
        and not any(unit.is_hq or (unit.on_land and rules.attack_cost(unit)) for unit in units)
        and (not sea or (sea.sail_and_land and not sea.needs_ports))
    )


def orders_by_piece(muster: Muster) -> Orders:
    merge_those_together(muster)
    war = War(muster)
    army, air, sea = Army(war), AirForce(war), war.rules.option(Sea)
    navy = Navy(war, sea, air) if sea else None
    attacks, fronts = Attacks(war, army, air, navy), Fronts(war, army)
    army.reinforce()
    if navy:
        navy.attack_fleets(at_hand=True)
    attacks.attack_overland()
    army.keep_garrisons()
    if navy:
        Convoys(navy, fronts, attacks).sail()
        navy.attack_fleets(at_hand=False)
        patrol(navy)
    fronts.march()
    air.use_the_rest()
    return Orders(war.pool.orders(), regroupings=muster.regroupings)
