"""Production rules and frontiers: what each player can buy, and for how much."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.files.tags import Tag, whole
from wargame.formats.imports.triplea.forces.pieces import FIXTURE, Pieces

DEAREST = 100_000


class Offer(NamedTuple):
    piece: str
    price: int
    tag: Tag


class Market:
    """A rule is taken only once some nation can buy by it."""

    def __init__(self, game: Game, pieces: Pieces) -> None:
        self.game, self.pieces = game, pieces
        rules = (
            (t.peek("name"), self._offer(t)) for t in game.root.seek("production/productionRule")
        )
        self.rules = {name: offer for name, offer in rules if offer}
        self._frontiers = {
            tag.peek("name"): tag for tag in game.root.seek("production/productionFrontier")
        }
        self.frontier_of = {
            tag.one_of("player", game.players): tag.take("frontier")
            for tag in game.root.all("production/playerProduction")
        }
        self.sold: dict[str, dict[str, int]] = {}
        """By piece and player, the price."""

    def _offer(self, rule: Tag) -> Offer | None:
        results, costs = rule.seek("result"), rule.seek("cost")
        piece = self.game.pieces.find(results[0].peek("resourceOrUnit")) if results else None
        money = (cost for cost in costs if self.game.is_money(cost.peek("resource")))
        price = sum(whole(cost.peek("quantity")) or 0 for cost in money)
        count = whole(results[0].peek("quantity")) if results else None
        if not (piece and count and count > 0 and price > 0):
            return None
        return Offer(piece, min(ceil(price / count), DEAREST), rule)

    def frontier(self, name: str) -> dict[str, Offer]:
        """By piece."""
        if not (tag := self._frontiers.get(name)):
            return {}
        tag.take("name")
        offers = (self.rules.get(each.take("name")) for each in tag.all("frontierRules"))
        dearest_first = sorted(filter(None, offers), key=lambda offer: -offer.price)
        return {each.piece: each for each in dearest_first if self.is_for_sale(each)}

    def is_for_sale(self, offer: Offer) -> bool:
        return self.pieces[offer.piece].kind != FIXTURE

    def at_first(self, player: str) -> dict[str, Offer]:
        return self.frontier(self.frontier_of.get(player, ""))

    def sell(self, player: str, offer: Offer) -> None:
        """Any other cost, or other result, stays in the list of what was not taken."""
        self.sold.setdefault(offer.piece, {}).setdefault(player, offer.price)
        offer.tag.take("name")
        result = offer.tag.seek("result")[0]
        result.take("resourceOrUnit")
        if whole(result.peek("quantity")) == 1:
            result.take("quantity")
        for cost in offer.tag.seek("cost"):
            if self.game.is_money(cost.peek("resource")):
                cost.take_whole()

    def price_list(self) -> dict[str, int]:
        """The commonest price. A type that no rule sells has its `tuv`, or else 1."""
        listed = {offer.piece: offer.price for offer in reversed(self.rules.values())}
        listed |= {p: Counter(each.values()).most_common(1)[0][0] for p, each in self.sold.items()}
        return {
            name: listed.get(name) or piece.options.number("tuv", 1, 1, DEAREST)
            for name, piece in self.pieces.items()
        }
