"""Orders for ships, and for the troops that they ferry, once the land plan is made."""

from wargame.computer.plan import Plan
from wargame.computer.sea import ferries, fleets, wings
from wargame.computer.sea.chart import Chart
from wargame.rulebook.options.theater.sea.option import Sea


def command_the_sea(plan: Plan) -> None:
    if sea := plan.picture.rules.option(Sea):
        chart = Chart(plan, sea)
        fleets.send_for_repairs(chart)
        ferries.ferry_troops(chart)
        ferries.tow_harbors(chart)
        fleets.send_submarines(chart)
        fleets.station_warships(chart)
        fleets.keep_out_of_danger(chart)
        fleets.wait_for_room(chart)
        fleets.bombard(chart)
        chart.give_orders()
        wings.fly_over_the_sea(chart)
