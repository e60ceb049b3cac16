"""The two leaders' choice of a battle's game, and of its map where the mission is generated."""

from campaign import clock
from campaign.refusal import Refused
from combat.battles import editions, thread
from combat.battles.acting import leading_side, locked, why_closed
from combat.dossiers import Dossier
from combat.games.allowed_games import allowed_games
from combat.models import Party
from notices.topics import Topic


def choices_for(dossier: Dossier) -> dict[str, str]:
    """In words, by a value such as "dcs" or "dcs/Caucasus"."""
    choices = {}
    for game in (*allowed_games(dossier.campaign), dossier.game):
        choices[game.key] = game.name
        if game.writer and game.writer.installed:
            for name in game.writer.stand_in_maps:
                choices[f"{game.key}/{name}"] = f"{game.name}, on stand-in ground: {name}"
    return choices


def choice_of(dossier: Dossier) -> str:
    return "/".join(filter(None, [dossier.game.key, dossier.row.game_map]))


def why_fixed(dossier: Dossier) -> str | None:
    if dossier.reports or dossier.under_way:
        return "the time to play this battle has come"
    if dossier.hand_built:
        return "a mission has been built for it"
    return why_closed(dossier, clock.now())


def choose(dossier: Dossier, choice: str) -> bool:
    """Propose a game, or agree to the enemy's. Returns whether the battle is now played in it.

    Choosing the one in force withdraws the side's proposal, and declines the enemy's.
    """
    with locked(dossier) as dossier:
        side, choices = leading_side(dossier), choices_for(dossier)
        own, theirs = dossier.parties[side], dossier.parties[side.enemy]
        if choice == choice_of(dossier):
            if own.game_offered or theirs.game_offered:
                dossier.row.parties.update(game_offered="")
                _tell_the_enemy(dossier, f"keeps to {choices.get(choice, dossier.game.name)}")
            return True
        if reason := why_fixed(dossier):
            raise Refused(f"Nothing was changed: {reason}.")
        if choice not in choices:
            raise Refused("Nothing was changed: that game is not on offer. Choose another.")
        if choice == theirs.game_offered:
            _switch(dossier, choice, choices[choice])
            return True
        if choice != own.game_offered:
            dossier.row.parties.update(game_offered="")
            Party.objects.filter(pk=own.pk).update(game_offered=choice)
            _tell_the_enemy(dossier, f"proposes to play in {choices[choice]}", asks=True)
        return False


def _switch(dossier: Dossier, choice: str, words: str) -> None:
    row, (key, _, map) = dossier.row, choice.partition("/")
    if key != dossier.game.key:
        # They were for the other game, so under W5 no mission has been ready.
        row.attachments.filter(attached_by=None).delete()
        row.attachment = None
    row.game, row.game_map = key, map
    row.save(update_fields=["game", "game_map", "attachment"])
    row.parties.update(game_offered="")
    thread.record(dossier, f"Agrees to play in {words}.")
    editions.new_edition(dossier, f"the leaders have agreed to play it in {words}.")


def _tell_the_enemy(dossier: Dossier, news: str, *, asks: bool = False) -> None:
    enemy, url = dossier.side.enemy, dossier.url_of("combat:mission")
    thread.record(dossier, f"{news[0].upper()}{news[1:]}.")
    text = f"{dossier}: {dossier.seat.actor} {news}."
    told = dossier.teams[enemy].commanders
    dossier.seat.tell(told, text, url, Topic.BATTLES, discord=[enemy], mention=told if asks else ())
