"""The ways to word each kind of news, and the choice among them.

A side's name may be singular or plural, so it is never the subject of a verb in the present tense.
`{s}`, `{is}` and `{was}` agree with `{names}`. A battle's name is such as "at Fulda".
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from zlib import crc32

from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side


class Kind(StrEnum):
    """The weightiest comes first."""

    VICTORY = auto()
    ENDED = auto()
    CONQUERED = auto()
    JOINED = auto()
    WAR_DECLARED = auto()
    OBJECTIVE_TAKEN = auto()
    OBJECTIVE_RETAKEN = auto()
    OBJECTIVE_FOUND_TAKEN = auto()
    DESTROYED = auto()
    OVERRUN = auto()
    CUT_OFF = auto()
    SURROUNDED = auto()
    MINOR_JOINED = auto()
    EVENT = auto()
    LANDED = auto()
    WON_AT_SEA = auto()
    UPSET = auto()
    OBJECTIVE_HELD = auto()
    BATTLE_JOINED = auto()
    TOWN_TAKEN = auto()
    ATTACK_WON = auto()
    DEFENSE_WON = auto()
    MEETING_WON = auto()
    DELAYED = auto()
    DRAWN = auto()
    RELIEVED = auto()
    ARRIVED = auto()
    MARCHED = auto()
    QUIET = auto()


def _ways(text: str) -> list[str]:
    return [way.strip() for line in text.strip().splitlines() for way in line.split("|")]


JOININGS = (Kind.JOINED, Kind.MINOR_JOINED)
HEADLINES = {
    Kind.CONQUERED: _ways("{names} surrender{s} to {side} | {names} conquered by {side}"),
    **dict.fromkeys(JOININGS, _ways("{names} enter{s} the war | {names} side{s} with {side}")),
    Kind.WAR_DECLARED: _ways("War is declared on {names} | {names} face{s} war with {side}"),
    Kind.VICTORY: _ways("Victory for {side} | The war ends in victory for {side}"),
    Kind.ENDED: _ways("The war ends with no winner"),
    Kind.OBJECTIVE_TAKEN: _ways("""
        {names} fall{s} to {side} | {names} taken by {side} | {names} captured by {side}
        {names} {is} in the hands of {side} | {names} seized by {side} | {names} lost to {side}
        {names} secured by {side} | The flag of {side} flies over {names}
        {names} won by {side} | A prize for {side}: {names}
    """),
    Kind.OBJECTIVE_RETAKEN: _ways("""
        {names} retaken by {side} | {names} won back by {side} | {names} return{s} to {side}
        {names} {is} back in the hands of {side} | {names} recaptured by {side}
    """),
    Kind.OBJECTIVE_FOUND_TAKEN: _ways("""
        {names} found in the hands of {side} | Word comes th{names} {is} held by {side}
        {names} now known to be held by {side}
    """),
    Kind.DESTROYED: _ways("""
        {names} destroyed | The end of {names} | {names} wiped out | {names} {is} no more
        No way back for {names} | {names} struck from the rolls
    """),
    Kind.OVERRUN: _ways("{names} overrun | {names} caught by the advance | {names} put to flight"),
    Kind.CUT_OFF: _ways("""
        {names} cut off | No supplies for {names} | The line to {names} is cut
        {names} isolated | {names} out of supply
    """),
    Kind.SURROUNDED: _ways("""
        {names} surrounded | {names} fight{s} on, encircled | No way out for {names}
        The ring closes on {names}
    """),
    Kind.EVENT: _ways("The war takes a turn: {names} | Ahead for the armies: {names}"),
    Kind.LANDED: _ways("{side} ashore {names} | A landing {names} | Troops land {names}"),
    Kind.WON_AT_SEA: _ways("A win for {side} in {names} | A battle at sea in {names}"),
    Kind.UPSET: _ways("""
        Against the odds {names} | An upset for {side} {names}
        Numbers fail {enemy} {names}
        A shock for {enemy} {names} | The few beat the many {names}
    """),
    Kind.OBJECTIVE_HELD: _ways("""
        {names} hold{s} out | {names} {is} denied to {enemy} | {names} held by {side}
        No way into {names} for {enemy} | {names} withstand{s} the assault
        {names} stay{s} in the hands of {side} | The attack on {names} fails
    """),
    Kind.BATTLE_JOINED: _ways("""
        Battle is joined {names} | Fighting breaks out {names} | The armies clash {names}
        Shots exchanged {names} | A fight begins {names} | The issue in the balance {names}
        Contact {names} | The front flares {names} | A test of strength {names}
        A struggle opens {names}
    """),
    Kind.TOWN_TAKEN: _ways("""
        {names} occupied by {side} | The advance of {side} reaches {names}
        {names} change{s} hands
        {names} entered by {side} | Troops of {side} enter {names} | {names} in new hands
        The front rolls over {names}
    """),
    Kind.ATTACK_WON: _ways("""
        A win for {side} {names} | The attack succeeds {names}
        Defeat for {enemy} {names}
        The defense gives way {names} | A blow to {enemy} {names}
        Success for {side} {names} | The day goes to {side} {names}
    """),
    Kind.DEFENSE_WON: _ways("""
        The line holds {names} | No way through for {enemy} {names}
        An attack is broken {names} | A check to {enemy} {names}
        The defenders stand firm {names} | A repulse for {enemy} {names}
        The ground is held {names}
    """),
    Kind.MEETING_WON: _ways("""
        A head-on clash {names} goes to {side} | The better of it for {side} {names}
        A collision {names}, and a win for {side}
    """),
    Kind.DELAYED: _ways("""
        Ground traded for time {names} | A fighting withdrawal {names}
        The attack is held up {names}
    """),
    Kind.DRAWN: _ways("""
        Deadlock {names} | No decision {names} | Stalemate {names}
        Honors even {names} | Neither side yields {names}
    """),
    Kind.RELIEVED: _ways("Supplies reach {names} again | The way to {names} is open again"),
    Kind.ARRIVED: _ways("""
        Fresh troops for {side} | Reinforcements reach {side} | {names} join{s} the war
    """),
    Kind.MARCHED: _ways("""
        The armies maneuver | Columns on the move | Marches, and no battle | A turn of maneuver
        Jockeying for position | The pieces shift | Movement along the front
        The armies feel for an opening | On the march | New positions, and no fighting
    """),
    Kind.QUIET: _ways("""
        All quiet on the front | A lull in the war | The armies wait | Nothing stirs
        A pause for breath | The front stands still | Watching and waiting | An uneasy calm
        No move from either side | The lines stay where they were
    """),
}

SENTENCES = {
    Kind.CONQUERED: _ways("{names} surrendered to {side} | {side} conquered {names}"),
    **dict.fromkeys(
        JOININGS,
        _ways("{names} entered the war alongside {side} | {names} took the side of {side}"),
    ),
    Kind.WAR_DECLARED: _ways("{side} declared war on {names} | {side} went to war with {names}"),
    Kind.OBJECTIVE_TAKEN: _ways("""
        {side} took {names} | {names} fell to {side} | {side} captured {names}
        {names} passed to {side} | {side} seized {names}
    """),
    Kind.OBJECTIVE_RETAKEN: _ways("""
        {side} retook {names} | {side} won back {names} | {names} {was} recaptured by {side}
    """),
    Kind.OBJECTIVE_FOUND_TAKEN: _ways("""
        {names} {was} found to be held by {side} | {names} turned out to have fallen to {side}
    """),
    Kind.DESTROYED: _ways("""
        {names} {was} destroyed | {names} {was} destroyed in the fighting
        {enemy} destroyed {names}
    """),
    Kind.OVERRUN: _ways("{names} {was} overrun | {enemy} overran {names}"),
    Kind.CUT_OFF: _ways("""
        {names} {was} cut off from supply | {names} ended the turn cut off
        {names} {was} cut off, and can take no replacements
    """),
    Kind.SURROUNDED: _ways("""
        {names} {was} surrounded, and made a stand | With no way back, {names} stood and fought
    """),
    Kind.EVENT: _ways("The next turn brings {names} | {names} begin{s} with the next turn"),
    Kind.LANDED: _ways("{side} landed troops {names} | Troops of {side} came ashore {names}"),
    Kind.WON_AT_SEA: _ways("""
        {side} won a sea battle in {names} | The ships of {enemy} were beaten in {names}
    """),
    Kind.UPSET: _ways("""
        {side} won {names}, though outmatched {odds}
        Outmatched {odds}, {side} still won {names}
        {enemy} had odds of {odds} {names}, and lost
    """),
    Kind.OBJECTIVE_HELD: _ways("""
        {side} held {names} against attack | {enemy} failed to take {names}
        {names} {was} attacked, and held
    """),
    Kind.BATTLE_JOINED: _ways("""
        Battle was joined {names} | The armies met {names} | Fighting began {names}
    """),
    Kind.TOWN_TAKEN: _ways("""
        {side} entered {names} | {side} occupied {names} | {names} came under the control of {side}
    """),
    Kind.ATTACK_WON: _ways("""
        {side} attacked, and won | The attack of {side} carried the day
        {enemy} had the worst of the attack | {side} beat the defenders
        The defense of {enemy} was beaten
    """),
    Kind.DEFENSE_WON: _ways("""
        {side} beat off the attack | {enemy} attacked, and lost | {side} held firm
        The attack of {enemy} broke down | {side} threw the attackers back
    """),
    Kind.MEETING_WON: _ways("""
        Both sides came on, and {side} won | {side} had the better of a head-on fight
        The two sides collided, and {enemy} lost
    """),
    Kind.DELAYED: _ways("""
        The defenders delayed the attack | The defenders bought time, and the attack was held up
    """),
    Kind.DRAWN: _ways("""
        It was a draw | Neither side could win | The two sides fought to a standstill
    """),
    Kind.RELIEVED: _ways("{names} {is} in supply again | Supplies reached {names} again"),
    Kind.ARRIVED: _ways("{names} arrived for {side} | {side} brought on {names}"),
}


def worded(
    ways: Sequence[str],
    scenario: Scenario,
    number: int,
    side: Side | None = None,
    names: Sequence[str] = (),
    *,
    odds: str = "",
) -> str:
    """Each `number` takes the next way, so none comes again until all the others have been used."""
    way = ways[(crc32(f"{scenario.title}{ways[0]}".encode()) + number) % len(ways)]
    many = len(names) > 1
    text = way.format_map(
        {
            "side": scenario.side_names[side] if side else "",
            "enemy": scenario.side_names[side.enemy] if side else "",
            "names": joined(list(names)),
            "odds": odds,
            "s": "" if many else "s",
            "is": "are" if many else "is",
            "was": "were" if many else "was",
        }
    )
    return text[0].upper() + text[1:]
