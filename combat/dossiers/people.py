"""Who is in a battle, and which side is left to the computer."""

from django.utils.functional import cached_property

from accounts.models import User
from campaign.models import Formation, Post
from combat.dossiers.facts import Facts
from combat.models import SignUp
from wargame.rulebook.battle import Force
from wargame.rulebook.forces import Side


class People(Facts):
    def formations(self, side: Side) -> list[Formation]:
        """The side's formations in the battle. The first is the strongest, and answers for it."""
        return self._formations[side]

    @cached_property
    def _formations(self) -> dict[Side, list[Formation]]:
        return {side: self._by_strength(force) for side, force in self.battle.forces.items()}

    def _by_strength(self, force: Force) -> list[Formation]:
        units = [self.position.units[id] for id in force.units]
        strengths = {unit.formation: 0.0 for unit in units}
        for unit in units if len(strengths) > 1 else ():
            in_column = unit.id in force.in_column
            strengths[unit.formation] += self.rules.strength(unit.equipment, in_column=in_column)
        return [self.every_formation[key] for key in sorted(strengths, key=lambda k: -strengths[k])]

    def leader(self, side: Side) -> User | None:
        """The player named to lead, for as long as they are on the side."""
        party = self.parties[side]
        return party.leader if self.seat.is_on(side, party.leader_id) else None

    @property
    def builder(self) -> User | None:
        """Whoever is assigned to build the mission, for as long as they are in the campaign."""
        builder = self.row.builder
        return builder if builder and any(p.user == builder for p in self.seat.roster) else None

    def answers_for(self, side: Side) -> User | None:
        commander = self.seat.in_command(self.formations(side)[0])
        return self.leader(side) or (commander.user if commander else None)

    def commanders(self, side: Side) -> list[User]:
        """Who is told of what needs the side's answer."""
        people = [self.leader(side), *(post.user for post in self._posts_in_command[side])]
        return list(dict.fromkeys(filter(None, people)))

    def sign_ups(self, side: Side) -> list[SignUp]:
        taken = (each for each in self.every_sign_up if each.side == side)
        return [each for each in taken if self.seat.is_on(side, each.user_id)]

    @property
    def own_seat(self) -> SignUp | None:
        seated = self.sign_ups(self.seat.side) if self.seat.side else []
        return next((each for each in seated if each.user == self.seat.user), None)

    def everyone(self) -> list[User]:
        """Both sides' commanders and seated players."""
        seated = (each.user for side in Side for each in self.sign_ups(side))
        return list(dict.fromkeys([*(u for side in Side for u in self.commanders(side)), *seated]))

    def needs_a_volunteer(self, side: Side) -> bool:
        """Its formations were the computer's as the battle began, or have fallen vacant since."""
        return self.parties[side].computer or not self._posts_in_command[side]

    @cached_property
    def _posts_in_command(self) -> dict[Side, list[Post]]:
        in_command = self.seat.in_command
        return {side: [*filter(None, map(in_command, self.formations(side)))] for side in Side}

    def volunteer(self, side: Side) -> User | None:
        return self.leader(side) if self.needs_a_volunteer(side) else None

    def left_to_computer(self, side: Side) -> bool:
        party = self.parties[side]
        if self.stage.closed_at:  # by the row alone, since the roster goes on changing
            return party.abandoned or (party.computer and not party.leader_id)
        return self.has_no_one(side)

    def has_no_one(self, side: Side) -> bool:
        """By the roster. A battle said to have been played, or missed, stays with people."""
        return self.needs_a_volunteer(side) and not (self.leader(side) or self.has_been_fought())

    def has_been_fought(self) -> bool:
        return any(party.report_id or party.claim for party in self.parties.values())

    @property
    def computers_sides(self) -> list[Side]:
        return [side for side in Side if self.left_to_computer(side)]
