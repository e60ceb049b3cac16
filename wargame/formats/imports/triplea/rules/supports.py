"""Support attachments, and the older `artillery`, as support and suppression."""

from collections.abc import Callable, Iterator

from wargame.formats.imports.triplea.files.attachments import SUPPORT, Attachment
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.pieces import AIR, KINDS
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.rulebook.options.battles.dice_battle.option import MOST_EFFECTS

FARTHEST = 100
IN_DOGFIGHTS = {"aastrength", "airstrength"}


def supports_of(setup: Setup, scaled: Callable[[int], int]) -> Json:
    """Those that differ only in their giver become one row."""
    rows: dict[str, tuple[str, Json]] = {}
    for table, row in _artillery(setup, scaled(1)):
        rows[repr(row)] = table, row
    for attachment in setup.game.of_kind(SUPPORT):
        if len(rows) >= MOST_EFFECTS:
            attachment.why_not = f"past the limit of {MOST_EFFECTS} supports"
        elif found := _support(setup, attachment, scaled):
            table, row = found
            giver = row.pop("givers")
            rows.setdefault(repr(found), (table, {"givers": [], **row}))[1]["givers"] += giver
    return {
        name: [row for table, row in rows.values() if table == name]
        for name in ("support", "suppression")
    }


def _artillery(setup: Setup, bonus: int) -> Iterator[tuple[str, Json]]:
    pieces = setup.pieces.of(*KINDS)
    receivers = [each.name for each in pieces if each.options.flag("artillerySupportable")]
    by_reach: dict[int, list[str]] = {}
    for gun in (each for each in pieces if each.options.flag("artillery")):
        by_reach.setdefault(gun.options.number("unitSupportCount", 1, 1, FARTHEST), []).append(
            gun.name
        )
    for reach, givers in by_reach.items() if receivers else ():
        row = {"givers": givers, "receivers": receivers, "reach": reach}
        yield "support", row | {"attack": bonus, "group": "ArtyOld"}


def _support(
    setup: Setup, attachment: Attachment, scaled: Callable[[int], int]
) -> tuple[str, Json] | None:
    game, options = setup.game, attachment.options

    def words(name: str) -> set[str]:
        return {key_of(part) for option in options.seek(name) for part in option.parts}

    givers = setup.pieces.those(game.pieces.among([attachment.target]))
    receivers = setup.pieces.those(game.pieces.among(sorted(words("unitType"))))
    nations = [id for player, id in setup.ids.items() if key_of(player) in words("players")]
    bonus, reach = whole(options.peek("bonus")) or 0, whole(options.peek("number")) or 0
    faction, dice = "allied" if bonus > 0 else "enemy", words("dice")
    dogfight = "strength" not in dice
    if not (givers and receivers and nations and bonus and reach > 0):
        attachment.why_not = "no piece of a nation at war would give it, or none would get it"
    elif faction not in words("faction"):
        attachment.why_not = "a support can only help friends or hinder enemies"
    elif dogfight and not (dice & IN_DOGFIGHTS and setup.pieces.those(receivers, AIR)):
        attachment.why_not = "a support can only change what a die must show"
    if attachment.why_not:
        return None
    options.names("unitType", game.pieces)
    options.take("players", "side", "bonus")
    options.number("number", 1, 1, FARTHEST)
    # A count says how many of one type a piece can get, where Fulda has one or any number.
    times = options.seek("bonusType")[-1].counted()[0] if options.seek("bonusType") else 1
    if times <= 1:
        options.take("bonusType")
    options.take(*(name for name in ("dice", "faction") if len(words(name)) == 1))
    if not options.says("impArtTech"):
        options.take("impArtTech")
    # `side` is the giver's, so its enemies are changed in the other role.
    roles = ("attack", "defense") if bonus > 0 else ("defense", "attack")
    given = zip(("offence", "defence"), roles, strict=True)
    row: Json = {"givers": givers, "receivers": receivers, "reach": min(reach, FARTHEST)}
    row |= {role: scaled(abs(bonus)) for side, role in given if side in words("side")}
    row |= {"nations": nations} if len(nations) < len(setup.ids) else {}
    row |= {"dogfight": True} if dogfight else {}
    if times >= 0 and (group := options.peek("bonusType").rpartition(":")[2][:60]):
        row["group"] = group
    return "support" if bonus > 0 else "suppression", row
