"""What the reader may do in a battle."""

from combat.dossiers.people import People
from wargame.rulebook.forces import Side


class Permissions(People):
    @property
    def side(self) -> Side:
        """Of a reader who is known to have one."""
        assert self.seat.side
        return self.seat.side

    def may_name_leader(self) -> bool:
        side = self.seat.side
        return bool(side and any(map(self.seat.may_submit, self.formations(side))))

    def may_lead(self) -> bool:
        """To schedule the battle, claim a no-show and report."""
        side = self.seat.side
        return self.may_name_leader() or bool(side and self.leader(side) == self.seat.user)

    def may_waive(self) -> bool:
        side = self.seat.side
        return self.may_lead() if side and self.volunteer(side) else self.may_name_leader()

    def takes_part(self) -> bool:
        """Only these see the server's address and the voice channel."""
        side = self.seat.side
        commands = side and any(map(self.seat.may_draft, self.formations(side)))
        return bool(commands) or self.seat.user in self.everyone()

    def may_build(self) -> bool:
        """To attach the mission."""
        return self.seat.may_umpire() or bool(
            self.seat.posts and self.row.builder == self.seat.user
        )

    def may_look_inside(self) -> bool:
        """The mission file and the thread."""
        return self.takes_part() or self.may_build()
