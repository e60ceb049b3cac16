"""Which tactical games a campaign allows."""

from campaign.approvals import acts
from campaign.models import Campaign, Decision
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import Refused
from combat.battles.weeks import settings_of
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.sides import Side
from wargame.tactical.games.allowed import games_named
from wargame.tactical.games.game import TacticalGame


def allowed_games(campaign: Campaign) -> list[TacticalGame]:
    """The usual one first."""
    return games_named(campaign.scenario, settings_of(campaign).games)


def allowed_keys(campaign: Campaign) -> list[str]:
    return [game.key for game in allowed_games(campaign)]


def in_words(games: list[TacticalGame]) -> str:
    usual, *others = (game.name for game in games)
    return f"{usual}, with {joined(others)} for leaders who agree" if others else usual


class AllowGames(acts.Act):
    """Battles that are already declared keep their game, until their leaders choose another."""

    name = "games"
    outlives_its_stage = True
    games: list[str]
    was: list[str]

    def check(self, seat: Seat) -> None:
        if self.was != allowed_keys(seat.campaign):
            raise Refused("The games have changed since this was asked, so nothing was done.")

    def wording(self, seat: Seat) -> str:
        return f"have battles played in {self._games(seat)}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return False

    def carry_out(self, seat: Seat, reason: str) -> None:
        settings = settings_of(seat.campaign)
        settings.games = self.games
        settings.save()
        seat.log(f"New battles are played in {self._games(seat)}.")

    def _games(self, seat: Seat) -> str:
        return in_words(games_named(seat.campaign.scenario, self.games))


def allow(seat: Seat, games: list[str]) -> Decision | None:
    """None if they are already so."""
    with seat.locked() as seat:
        require_webmaster(seat)
        was = allowed_keys(seat.campaign)
        return acts.perform(seat, AllowGames(games=games, was=was)) if games != was else None
