"""A battle's mission sheet, and how much of it a reader may see."""

from dataclasses import replace

from campaign.permissions import require
from combat.dossiers import Dossier
from combat.permissions import may_build
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.building import Fixture, build_sheet
from wargame.tactical.sheet.contents import MissionSheet

WHO_SEES_ALL = "Only a webmaster or the mission’s builder may see both sides’ plans."


def fixture_of(dossier: Dossier) -> Fixture:
    return Fixture(
        on_the_globe(dossier.campaign.scenario),
        dossier.position,
        dossier.battle,
        str(dossier),
        dossier.forces,
        dossier.waves,
        dossier.week.minutes,
        dossier.game_turns,
    )


def sheet_of(dossier: Dossier) -> MissionSheet:
    """With both sides' plans, whoever the reader is. Show people `readers_sheet`."""
    return build_sheet(fixture_of(dossier))


def readers_sheet(dossier: Dossier, *, whole: bool = False) -> MissionSheet:
    """A builder who also plays sees the enemy's plan only by asking for the whole."""
    side, builds = dossier.seat.side, may_build(dossier)
    require(builds or not whole, WHO_SEES_ALL)
    everything = whole or (builds and not side)
    return sheet_of(dossier).with_plans_of([each for each in Side if everything or each is side])


def on_the_globe(scenario: Scenario) -> Scenario:
    """A campaign on a shipped map takes its place and calendar, if its own copy has none."""
    if scenario.globe or scenario.id not in shipped_ids():
        return scenario
    shipped = shipped_scenario(scenario.id)
    if not shipped.globe or shipped.geography != scenario.geography:
        return scenario
    calendar = scenario.calendar if scenario.calendar.first_day else shipped.calendar
    board = replace(scenario.opening.board, geography=shipped.geography)
    opening = replace(scenario.opening, board=board)
    return replace(scenario, opening=opening, globe=shipped.globe, calendar=calendar)
