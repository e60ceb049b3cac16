"""Velna Oil with loose pieces."""

from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.stacks import Regrouping, Split

PART = "coast--1kq"


def with_stacks(**options):
    document = shipped_file("velna-oil")
    on = document["rules"]["options"] | {"stacks": {}} | options
    return document | {"rules": document["rules"] | {"options": on}}


def loose(**options):
    return read_scenario(with_stacks(**options))


def splitting(pieces, *, id=PART, parent="coast-1", **orders):
    regrouping = Regrouping(splits=(Split.of(id, parent, pieces),))
    return Orders(regroupings={"coast": regrouping}, **orders)
