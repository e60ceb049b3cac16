"""What the reader of a dossier may do in its battle."""

from combat.dossiers import Dossier


def may_pick(dossier: Dossier) -> bool:
    """Any commander of the side whose pick it is, in whichever battle."""
    seat = dossier.seat
    return seat.side is dossier.picks.side and any(map(seat.may_submit, seat.formations))


def may_name_leader(dossier: Dossier) -> bool:
    team = dossier.own_team
    return bool(team and any(map(dossier.seat.may_submit, team.formations)))


def may_lead(dossier: Dossier) -> bool:
    """To schedule the battle, claim a no-show and report."""
    team = dossier.own_team
    return may_name_leader(dossier) or bool(team and team.leader == dossier.seat.user)


def may_waive(dossier: Dossier) -> bool:
    team = dossier.own_team
    return may_lead(dossier) if team and team.volunteer else may_name_leader(dossier)


def takes_part(dossier: Dossier) -> bool:
    """Only these see the server's address and the voice channel."""
    seat, team = dossier.seat, dossier.own_team
    commands = team and any(map(seat.may_draft, team.formations))
    return bool(commands) or seat.user in dossier.everyone()


def may_build(dossier: Dossier) -> bool:
    """To attach the mission."""
    seat = dossier.seat
    return seat.may_umpire() or bool(seat.posts and dossier.row.builder == seat.user)


def may_look_inside(dossier: Dossier) -> bool:
    """The mission file and the thread."""
    return takes_part(dossier) or may_build(dossier)


def may_see_turn_files(dossier: Dossier) -> bool:
    """A file may show both forces, so a webmaster who plays gets only their own battles'."""
    seat = dossier.seat
    return takes_part(dossier) or (seat.may_umpire() and not seat.allegiance(seat.actor))
