"""Industry's part of a national sheet: a card for each plant, and rows for building elsewhere."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

from django import forms

from orders.national.forms import SPARE_ROWS, PartForm
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.economy.industry.arsenal import Arsenal
from wargame.rulebook.options.economy.industry.numbers import Factory
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.economy.industry.records import MOST_PIECES, Job, Piece, Schedule
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.state.table import Table

PLANT = "plant:"
"""In a row, it sets a type of plant apart from a type of piece."""


class Offer(NamedTuple):
    piece: Piece
    price: int
    left: int | None
    field: forms.BoundField


@dataclass
class Card:
    """It has the names of the form's fields: by type of piece, and by the field of a `Job`."""

    form: "IndustryForm"
    at: Place
    plant: Factory
    pieces: dict[str, str]
    cells: dict[str, str]

    @property
    def groups(self) -> list[tuple[Domain, list[Offer]]]:
        arsenal, groups = self.form.arsenal, {domain: list[Offer]() for domain in Domain}
        for item, name in self.pieces.items():
            piece = arsenal.pieces[item]
            terms = piece.price_for(arsenal.nation.id), arsenal.left_of(piece)
            groups[arsenal.domain_of(piece)].append(Offer(piece, *terms, self.form[name]))
        return [group for group in groups.items() if group[1]]

    @property
    def fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.cells.values()]

    @property
    def capacities(self) -> list[int]:
        """The plant's capacity with no repair, and with each further point of damage repaired."""
        return [replace(self.plant, damage=n).capacity for n in range(self.plant.damage, -1, -1)]

    @property
    def has_errors(self) -> bool:
        return not self.form.errors.keys().isdisjoint([*self.pieces.values(), *self.cells.values()])

    @property
    def ordered(self) -> str:
        return self.form.job_in_words(self.form.jobs.get(self.at, Job(self.at)))


class PricedSelect(forms.Select):
    """The page's script adds up the prices of what is chosen."""

    def __init__(self, prices: dict[str, int]) -> None:
        super().__init__({"data-prices": ",".join(map(str, [0, *prices.values()]))})


class IndustryForm(PartForm):
    """Fields are named for their places, so that an old page still orders in the right ones."""

    template = "orders/national/_industry.html"
    option: Industry
    shown: Schedule

    def add_fields(self) -> None:
        rules = self.scenario.rules
        nation = nations_in(rules).by_formation[self.government]
        self.arsenal = arsenal = Arsenal(self.option, Table(rules, self.position), nation)
        self.jobs = {job.at: job for job in self.shown.jobs}
        self.hosts = {id: self.scenario.formation_names[id] for id in arsenal.hosts}
        largest = sorted(arsenal.plants, key=lambda at: (-arsenal.plants[at].full_capacity, at))
        self.cards = [self._card(at) for at in largest]
        self._rows = list(self._add_rows())
        self.choices["jobs.formation"] = self.hosts
        self.choices["jobs.at"] = {str(at): str(arsenal.plants[at]) for at in largest} | self._sites

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row] for row in self._rows]

    def clean(self) -> None:
        if self.errors:
            return
        given = (*map(self._job_of, self.cards), *self._jobs_elsewhere())
        jobs = [job for job in given if job.pieces or job.repair or job.plant]
        # The computer and the API may give the same jobs in another order.
        is_same = {job.at: job for job in jobs} == self.jobs
        self.directive = self.shown if is_same else Schedule(tuple(jobs))

    def in_words(self) -> list[str]:
        said = ((job.at, self.job_in_words(job)) for job in self.shown.jobs)
        return [f"{self.scenario.place(at)}: {words}" for at, words in said if words]

    def job_in_words(self, job: Job) -> str:
        names = sorted(filter(job.pieces.get, job.pieces), key=self.option.rank_of)
        if pieces := joined([f"{job.pieces[name]} {name}" for name in names]):
            pieces += (
                f", for {self.hosts.get(job.formation, job.formation)}" if job.formation else ""
            )
            pieces += f", with any ships in {job.zone}" * bool(job.zone)
        parts = [job.repair and f"repair {job.repair}", pieces, job.plant and f"build {job.plant}"]
        return "; ".join(part for part in parts if part)

    def faults(self) -> list[str]:
        """What is on offer but cannot all be had is only warned of, as it is on the page."""
        listed = Counter(job.at for job in self.shown.jobs)
        twice = [
            f"{at} has {times} jobs. Give it one." for at, times in listed.items() if times > 1
        ]
        return twice or [
            f"{what} is not on offer in {job.at}. See the sheet’s `choices`."
            for job in self.shown.jobs
            for what in self._not_offered(job)
        ]

    def _not_offered(self, job: Job) -> Iterator[str]:
        arsenal, at = self.arsenal, job.at
        if not arsenal.holds(at):
            yield "Building"
            return
        pieces = {piece.name for piece in arsenal.pieces_at(at)}
        yield from (repr(name) for name in job.pieces if name not in pieces)
        if job.plant and job.plant not in {type.name for type in arsenal.plants_for(at)}:
            yield f"The plant {job.plant!r}"
        if job.formation and job.formation not in self.hosts:
            yield f"The formation {job.formation!r}"
        if job.zone and job.zone not in arsenal.zones(at):
            yield f"The zone {job.zone}"
        if job.repair > (arsenal.plants[at].damage if at in arsenal.plants else 0):
            yield f"A repair of {job.repair}"

    def _card(self, at: Place) -> Card:
        arsenal, job = self.arsenal, self.jobs.get(at, Job(at))
        plant, key = arsenal.plants[at], sha256(str(at).encode()).hexdigest()[:8]
        card = Card(self, at, plant, {}, {})
        offered = self.choices[f"jobs.pieces.{at}"] = {}
        for piece in (pieces := arsenal.pieces_at(at)):
            name = card.pieces[piece.name] = f"{key}-{self.option.rank_of(piece.name)[0]}"
            self.fields[name] = _number(piece.name, job.pieces.get(piece.name), MOST_PIECES)
            offered[piece.name] = _priced(piece.name, piece.price_for(arsenal.nation.id))
        cells: dict[str, forms.Field] = {}
        if plant.damage:
            price = plant.type.repair_price
            label = f"Damage to repair, at {counted(price, 'point')} each"
            cells["repair"] = _number(label, job.repair, plant.damage)
            cells["repair"].widget.attrs["data-repair"] = price
        if len(self.hosts) > 1 or job.formation:
            cells["formation"] = _choice("They join", "The nearest", self.hosts, job.formation)
        zones = {str(zone): self.scenario.place(zone) for zone in arsenal.zones(at)}
        has_ships = any(arsenal.domain_of(piece) is Domain.SEA for piece in pieces)
        if (len(zones) > 1 and has_ships) or job.zone:
            usual = f"As usual: {next(iter(zones.values()), 'nowhere')}"
            cells["zone"] = _choice("Ships go to", usual, zones, job.zone)
            self.choices[f"jobs.zone.{at}"] = zones
        if prices := {type.name: price for type, price in arsenal.plants_for(at).items()}:
            words = {name: _priced(name, price) for name, price in prices.items()}
            cells["plant"] = _choice("Upgrade to", "No upgrade", words, job.plant, prices)
            self.choices[f"jobs.plant.{at}"] = words
        for part, cell in cells.items():
            card.cells[part] = f"{key}-{part}"
            self.fields[card.cells[part]] = cell
        return card

    def _job_of(self, card: Card) -> Job:
        data = self.cleaned_data
        given: dict[str, Any] = {
            part: data[name] for part, name in card.cells.items() if data[name]
        }
        if "zone" in given:
            given["zone"] = self.position.board.graph.read(given["zone"])
        pieces = {item: data[name] for item, name in card.pieces.items() if data[name]}
        return Job(card.at, pieces, **given)

    @cached_property
    def _sites(self) -> dict[str, str]:
        """The places with no plant in which something can be built."""
        arsenal = self.arsenal
        bare = (at for at in arsenal.ground if at not in arsenal.plants)
        return {
            str(at): f"{self.scenario.place(at)}, value {arsenal.values.get(at, 0)}"
            for at in bare
            if arsenal.plants_for(at) or arsenal.pieces_at(at)
        }

    def _add_rows(self) -> Iterator[tuple[str, ...]]:
        """One for each thing that is ordered where there is no plant, and some to spare."""
        if not self._sites:
            return
        arsenal, types = self.arsenal, [each for each in self.option.types if each.price]
        pieces = [piece for piece in arsenal.pieces.values() if piece.on_site]
        prices = {piece.name: piece.price_for(arsenal.nation.id) for piece in pieces}
        prices |= {PLANT + each.name: each.price or 0 for each in types}
        needs = {piece.name: piece.least_value for piece in pieces}
        needs |= {PLANT + each.name: each.least_value for each in types}
        words = {
            key: _priced(key.removeprefix(PLANT), price)
            + f", in value {needs[key]}+" * (needs[key] > 1)
            for key, price in prices.items()
        }
        self.choices["jobs.pieces"] = {k: v for k, v in words.items() if not k.startswith(PLANT)}
        self.choices["jobs.plant"] = {each.name: words[PLANT + each.name] for each in types}
        stored: list[tuple[str | None, Place | None, int | None]] = []
        for job in (job for job in self.shown.jobs if str(job.at) in self._sites):
            stored += [(name, job.at, number) for name, number in job.pieces.items() if number]
            stored += [(PLANT + job.plant, job.at, None)] if job.plant else []
        posted = next(n for n in count() if self.add_prefix(f"row-{n}-what") not in self.data)
        stored += [(None, None, None)] * max(SPARE_ROWS, min(posted, 200) - len(stored))
        for n, (what, at, number) in enumerate(stored):
            names = f"row-{n}-what", f"row-{n}-at", f"row-{n}-count"
            cells = (
                _choice("Build", "Nothing", words, what, prices),
                _choice("In", "Choose a place", self._sites, at),
                _number("How many", number, MOST_PIECES),
            )
            cells[2].widget.attrs["placeholder"] = "1"
            self.fields.update(zip(names, cells, strict=True))
            yield names

    def _jobs_elsewhere(self) -> list[Job]:
        jobs: dict[Place, Job] = {}
        for names in self._rows:
            what, where, number = (self.cleaned_data[name] for name in names)
            if not what or number == 0:
                continue
            if not where:
                self.add_error(names[1], "Choose where to build it.")
                continue
            at = self.position.board.graph.read(where)
            job = jobs.get(at) or Job(at, formation=self.jobs.get(at, Job(at)).formation)
            if not what.startswith(PLANT):
                total = min(job.pieces.get(what, 0) + (number or 1), MOST_PIECES)
                jobs[at] = replace(job, pieces={**job.pieces, what: total})
            elif job.plant or (number or 1) > 1:
                self.add_error(names[1], "A place has room for only one plant.")
            else:
                jobs[at] = replace(job, plant=what.removeprefix(PLANT))
        return list(jobs.values())


def _priced(name: str, price: int) -> str:
    return f"{name}: {counted(price, 'point')}"


def _number(label: str, value: int | None, most: int) -> forms.Field:
    bounds: dict[str, Any] = {"min_value": 0, "max_value": most}
    return forms.IntegerField(label=label, initial=value or None, required=False, **bounds)


def _choice(
    label: str,
    blank: str,
    choices: dict[str, str],
    value: object,
    prices: dict[str, int] | None = None,
) -> forms.Field:
    return forms.ChoiceField(
        label=label,
        choices=[("", blank), *choices.items()],
        initial=str(value) if value else None,
        required=False,
        widget=PricedSelect(prices) if prices else None,
    )
