"""Who plays one side of a battle, or whether it is left to the computer."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from accounts.models import User
from campaign.models import Formation, Post
from campaign.permissions import Seat
from combat.models import Party, SignUp
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Force
from wargame.rulebook.state.position import Position


@dataclass(frozen=True)
class Team:
    """`seat` gives the roster."""

    seat: Seat
    side: Side
    parties: dict[Side, Party]
    force: Force
    position: Position
    every_formation: dict[str, Formation]
    every_sign_up: list[SignUp]
    """The battle's, with those of people who have since left their side."""

    @property
    def party(self) -> Party:
        return self.parties[self.side]

    @cached_property
    def formations(self) -> list[Formation]:
        """The first is the strongest, and answers for the side."""
        rules = self.seat.campaign.scenario.rules
        units = [self.position.units[id] for id in self.force.units]
        strengths = {unit.formation: 0.0 for unit in units}
        for unit in units if len(strengths) > 1 else ():
            in_column = unit.id in self.force.in_column
            strengths[unit.formation] += rules.strength(unit.equipment, in_column=in_column)
        return [self.every_formation[key] for key in sorted(strengths, key=lambda k: -strengths[k])]

    @property
    def leader(self) -> User | None:
        """The player named to lead, for as long as they are on the side."""
        return self.party.leader if self.seat.is_on(self.side, self.party.leader_id) else None

    @property
    def answerable(self) -> User | None:
        """Who answers for the side (W4)."""
        commander = self.seat.in_command(self.formations[0])
        return self.leader or (commander.user if commander else None)

    @property
    def commanders(self) -> list[User]:
        """Who is told of what needs the side's answer."""
        people = [self.leader, *(post.user for post in self._posts_in_command)]
        return list(dict.fromkeys(filter(None, people)))

    @property
    def has_the_user(self) -> bool:
        """As one of its `commanders` or in a seat. It needs no posts but the user's formations'."""
        seat = self.seat
        posts = (seat.in_command(each) for each in self.formations if each in seat.formations)
        people = [self.leader, *(each.user for each in (*posts, *self.sign_ups) if each)]
        return seat.user is not None and seat.user in people

    @property
    def sign_ups(self) -> list[SignUp]:
        taken = (each for each in self.every_sign_up if each.side == self.side)
        return [each for each in taken if self.seat.is_on(self.side, each.user_id)]

    @property
    def needs_a_volunteer(self) -> bool:
        """Its formations were the computer's as the battle began, or have fallen vacant since."""
        return self.party.computer or self._is_vacant

    @property
    def volunteer(self) -> User | None:
        return self.leader if self.needs_a_volunteer else None

    @property
    def left_to_computer(self) -> bool:
        party = self.party
        if party.battle.stage.closed_at:  # by the row alone, since the roster goes on changing
            return party.abandoned or (party.computer and not party.leader_id)
        return self.has_no_one

    @property
    def has_no_one(self) -> bool:
        """By the roster. A battle said to have been played, or missed, stays with people."""
        return self.needs_a_volunteer and not (self.leader or has_been_fought(self.parties))

    @cached_property
    def _is_vacant(self) -> bool:
        return self.seat.commanded.isdisjoint(each.pk for each in self.formations)

    @property
    def _posts_in_command(self) -> list[Post]:
        return [*filter(None, map(self.seat.in_command, self.formations))]


def has_been_fought(parties: dict[Side, Party]) -> bool:
    return any(party.report_id or party.claim for party in parties.values())
