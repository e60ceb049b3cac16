import pytest

from scenarios.checks import balance
from scenarios.library import playable
from scenarios.models import Trial
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.figures import figures_of
from wargame.computer.simulation.games import play
from wargame.rulebook.sides import Side


def press(author, **fields):
    return author.client.post(author.url("balance"), fields, follow=True).text


@pytest.fixture(autouse=True)
def one_turn_a_request(monkeypatch):
    monkeypatch.setattr(balance, "SLICE_SECONDS", 0)


def test_games_played_a_turn_at_a_time_end_as_whole_games_do(author):
    assert "Playing game 1 of 10" in press(author, games=10)
    for _ in range(31):
        balance.play_on(author.draft)
    scenario, commanders = playable(author.draft), dict.fromkeys(Side, joint_orders)
    games = [play(scenario, commanders, f"balance/{number}") for number in range(1, 11)]
    trial = Trial.objects.get()
    assert (trial.turns, trial.red_held) == (30, [len(game.red_holds) for game in games])
    assert trial.red_wins == sum(game.winner == Side.RED for game in games)
    assert balance.verdict_on(author.draft).figures == figures_of(scenario, games)
    page = author.get("review").text
    assert "After 10 games" in page
    fought_in = {hex for game in games for hex in game.battles}
    assert page.partition('<g class="fighting">')[2].count("<circle") == len(fought_in) > 0


def test_it_plays_by_the_recommended_rules_if_asked(author, monkeypatch):
    monkeypatch.setattr(balance, "SLICE_SECONDS", 60)
    press(author, games=10, preset="recommended")
    page = press(author)
    assert "After 10 games with the recommended rules" in page
    assert "victory points" in page


def test_a_test_that_kept_no_records_still_shows_its_wins(author):
    press(author, games=10)
    Trial.objects.update(red_held=[1] * 10, red_wins=10, turns=30)
    page = author.get("review").text
    assert ("After 10 games" in page, "Is it a good game?" in page) == (True, False)


def test_an_edit_makes_the_test_stale_and_undoing_it_makes_it_good_again(author):
    press(author, games=10)
    press(author)
    author.do("unit", unit="a1", where="A1")
    assert "has changed since this test" in press(author)
    assert Trial.objects.get().turns == 1
    author.send("undo")
    assert "has changed since this test" not in press(author)
    assert Trial.objects.get().turns == 2
    assert "Run the test" in press(author, stop="")


def test_a_scenario_with_problems_or_past_the_limits_is_not_tested(author):
    author.fill("schedule", victory__last_turn=61)
    assert "at most 60 turns" in press(author, games=10)
    author.do("terrain", paint="water", where="D4")
    assert "cannot play a scenario with problems" in press(author, games=10)
    assert not Trial.objects.exists()


@pytest.mark.parametrize(
    ("wins", "games", "interval", "favored"),
    [
        (10, 10, (0.722, 1), Side.RED),
        (8, 10, (0.490, 0.943), None),
        (30, 100, (0.219, 0.396), Side.BLUE),
    ],
)
def test_a_side_is_called_favored_only_if_chance_cannot_explain_it(wins, games, interval, favored):
    verdict = balance.BalanceResult(Trial(red_wins=wins, red_held=[0] * games), stale=False)
    assert verdict.interval == pytest.approx(interval, abs=0.001)
    assert verdict.favored is favored
