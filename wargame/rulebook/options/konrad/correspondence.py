"""Battles by turn file (TF): the sides send each other their moves, and need not meet."""

from dataclasses import dataclass

from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.hooks import OptionHooks

MOST_MEGABYTES = 20


@dataclass(frozen=True)
class Correspondence(OptionHooks):
    name = "correspondence"
    title = "Battles by turn file"
    summary = (
        "The sides play a battle by sending each other the game's turn files through the site, "
        "with no meeting. Give the battles stage a few weeks."
    )
    letter = "TF"

    game_turns: int = setting(
        14, "How many game turns a battle lasts, unless the set-up rule says.", least=1, most=99
    )
    move_hours: int = setting(48, "The hours for a move, if all the moves fit.", least=1, most=720)
    least_hours: int = setting(
        16, "A short stage cuts them to no fewer than this.", least=1, most=720
    )
    grace_hours: int = setting(
        24, "A side is a no-show if it is this much later than its enemy.", least=1, most=720
    )
    megabytes: int = setting(5, "The largest turn file.", least=1, most=MOST_MEGABYTES)


def game_turns_of(rules: Rules) -> int | None:
    """How long a battle lasts, where game turns take the place of a time limit (SU5, TF2)."""
    option = rules.option(SetUp) or rules.option(Correspondence)
    return option.game_turns if option else None
