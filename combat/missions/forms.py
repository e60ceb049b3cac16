"""The forms for a battle's mission and forces, and for the library."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.text import capfirst

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.fields.counts import count_field
from campaign.permissions import Seat
from campaign.refusal import Refused
from combat.battles.versions import Subject, version_of
from combat.dossiers import Dossier, read_again
from combat.missions import library
from combat.missions.mission_changes import state_of
from combat.models import Mission
from combat.reports.forms import Posted
from combat.uploads import Sent, received
from wargame.rulebook.combat.debriefing import played_as
from wargame.rulebook.combat.fitting import fair_scale, held_in
from wargame.rulebook.combat.tactical import TacticalForce, TacticalForces
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.game import Game
from wargame.rulebook.sides import Side
from wargame.tactical.games import WITH_FILES
from wargame.tactical.games.game import TacticalGame

MISSION_MEGABYTES, LARGEST_NUMBER = 20, 9999
ARCHIVES = (".zip", ".7z", ".rar")
# Taken from any group, whatever its own game.
OTHER_GAMES = (
    *filter(None, (game.mission_extension for game in WITH_FILES.values())),
    ".scn",
    ".btt",
    ".cam",
    ".pbo",
    ".vsav",
)


class MissionFile(forms.FileField):
    def __init__(self, game: Game | TacticalGame, label: str, *, required: bool = True) -> None:
        self.endings = tuple(dict.fromkeys(filter(None, (game.mission_extension, *ARCHIVES))))
        limits = f"Up to {MISSION_MEGABYTES} MB, ending in {', '.join(self.endings)}."
        others = ", ".join(ending for ending in OTHER_GAMES if ending not in self.endings)
        super().__init__(
            label=label,
            required=required,
            help_text=f"{limits} Other games’ files are taken too ({others}). Zip anything else.",
            widget=forms.FileInput({"accept": ",".join(self.endings + OTHER_GAMES)}),
            error_messages={"required": "Choose the mission file."},
        )

    def clean(self, data: Any, initial: Any = None) -> Sent | None:
        if not (file := super().clean(data, initial)):
            return None
        sent = received(file, MISSION_MEGABYTES)
        if not sent.name.lower().endswith(self.endings + OTHER_GAMES):
            raise forms.ValidationError(f"{sent.name} is not one of those types. Zip it first.")
        return sent


class ChangeForm(forms.Form):
    """Whether a reason is needed is settled under the lock, where a repeated click shows as one."""

    seen = forms.CharField(widget=forms.HiddenInput)
    reports = forms.CharField(widget=forms.HiddenInput, required=False, empty_value=None)
    reason = forms.CharField(
        label="Reason for the change",
        help_text="Both sides are told, and reports filed so far are set aside.",
        required=False,
        max_length=300,
    )

    def __init__(self, dossier: Dossier, data: Posted | None, files: Any = None) -> None:
        super().__init__(data, files, initial=_as_shown(dossier))
        self.dossier = dossier

    def grounds(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("seen", "reason", "reports")}

    def refuse(self, refusal: Refused) -> Dossier:
        """Keep what was typed, but bring it up to date, so that sending it again is knowing.

        Returns the battle as it stands now.
        """
        dossier = read_again(self.dossier)
        self.add_error(None, str(refusal))
        self.bring_up_to_date(dossier)
        return dossier

    def bring_up_to_date(self, dossier: Dossier) -> None:
        self.data = {**dict(self.data.items()), **_as_shown(dossier)}


class AttachForm(ChangeForm):
    title = forms.CharField(
        label="Save it to the library too, under this title (optional)",
        help_text="It is listed with this battle’s terrain, postures and forces.",
        required=False,
        max_length=100,
    )

    def __init__(self, dossier: Dossier, data: Posted | None, files: Any = None) -> None:
        super().__init__(dossier, data, files)
        self.fields["file"] = MissionFile(dossier.game, "Mission file")
        self.order_fields(["seen", "reason", "file"])


class SetUpForm(forms.Form):
    def __init__(self, dossier: Dossier, data: Posted | None = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.fields["set_up"] = MissionFile(dossier.game, "Set-up file")
        self.fields["set_up"].error_messages["required"] = "Choose the set-up file."


class UseForm(ChangeForm):
    shown = forms.CharField(widget=forms.HiddenInput)


class ForcesForm(ConflictCheckedForm, ChangeForm):
    unchecked = ("reason",)

    def __init__(self, dossier: Dossier, data: Posted | None) -> None:
        super().__init__(dossier, data)
        self.scenario = scenario = dossier.campaign.scenario
        self.held = {side: held_in(dossier.position, dossier.battle, side) for side in Side}
        for side, force in dossier.forces.items():
            _add_counts(self, scenario, side, self.held[side], force.fielded)
            self.fields[f"scale-{side}"] = _number(f"{scenario.side_names[side]} scale", 1, "fair")
            self.fields[f"scale-{side}"].disabled = bool(dossier.row.players)
            self.initial[f"scale-{side}"] = force.scale

    def sides(self) -> list[tuple[Side, list[tuple[str, str, int, BoundField]], BoundField]]:
        """Each side's lines (type, vehicle, number held, field), and its scale."""
        rules, forces = self.scenario.rules, self.dossier.forces
        return [
            (
                side,
                [
                    (item, played_as(rules, forces[side], item), held[item], self[f"{side}-{item}"])
                    for item in self.scenario.rules.dearest_first(held)
                ],
                self[f"scale-{side}"],
            )
            for side, held in self.held.items()
        ]

    def clean(self) -> None:
        _require_both_sides(self, self.scenario)

    def forces(self) -> TacticalForces:
        return {side: self._force(side) for side in Side}

    def _force(self, side: Side) -> TacticalForce:
        fielded, before = _counts(self, self.scenario, side), self.dossier.forces[side]
        scale = self.cleaned_data[f"scale-{side}"]
        if self.dossier.row.players:  # Its losses count by share, so the scale only describes it.
            scale = before.scale if fielded == before.fielded else None
        return TacticalForce(
            scale or fair_scale(self.scenario.rules, self.held[side], fielded),
            fielded,
            {item: name for item, name in before.stand_ins.items() if item in fielded},
        )


class BuilderForm(ConflictCheckedForm, forms.Form):
    def __init__(self, dossier: Dossier, data: Posted | None) -> None:
        super().__init__(data, initial={"builder": dossier.builder and dossier.builder.pk})
        people = {str(post.user_id): post.user for post in dossier.seat.roster}
        by_name = sorted(people, key=lambda id: str(people[id]).casefold())
        self.fields["builder"] = forms.TypedChoiceField(
            choices=[("", "No one assigned"), *((id, str(people[id])) for id in by_name)],
            coerce=people.get,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "Choose someone in this campaign."},
        )


class LibraryForm(ConflictCheckedForm, forms.Form):
    title = forms.CharField(max_length=100)
    replaces = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, seat: Seat, mission: Mission | None, data: Posted | None, files: Any):
        super().__init__(data, files if data is not None else None)
        self.scenario = scenario = seat.campaign.scenario
        self.mission = mission
        listed: dict[Side, Holdings] = {
            side: mission.forces[side] if mission else {} for side in Side
        }
        red, blue = (scenario.side_names[side] for side in Side)
        self.fields["terrain"] = forms.ChoiceField(
            choices=[(each, capfirst(name)) for each, name in scenario.names.terrain.items()]
        )
        self.fields["postures"] = forms.ChoiceField(
            choices=[
                (f"{own} {enemy}", f"{red}: {own}, {blue}: {enemy}".replace("_", " "))
                for own, against in scenario.rules.calculator.items()
                for enemy in against
            ]
        )
        label = f"A file to replace {mission.filename} (optional)" if mission else "Mission file"
        self.fields["file"] = MissionFile(scenario.game, label, required=not mission)
        for side in Side:
            _add_counts(self, scenario, side, scenario.rules.equipment, listed[side])
        if mission:
            postures = f"{mission.red_posture} {mission.blue_posture}"
            self.initial.update(title=mission.title, terrain=mission.terrain, postures=postures)
            self.initial["replaces"] = mission.upload_id

    def sides(self) -> list[tuple[Side, list[Any], list[Any]]]:
        """Each side's lines (type, stand-in, field): those likely to be wanted, then the rest."""
        equipment, sides = self.scenario.rules.equipment, []
        for side in Side:
            units = (unit for unit in self.scenario.opening.units.values() if unit.side is side)
            own = {item for unit in units for item in (*unit.equipment, *unit.authorized)}
            likely: list[Any] = []
            rest: list[Any] = []
            for item, kind in equipment.items():
                field = self[f"{side}-{item}"]
                wanted = item in own or field.value()
                (likely if wanted else rest).append((item, kind.stand_in, field))
            sides.append((side, likely, rest))
        return sides

    def clean(self) -> None:
        _require_both_sides(self, self.scenario)
        mission, file = self.mission, self.cleaned_data.get("file")
        shown = self.cleaned_data.get("replaces")
        if mission and file and shown and mission.upload_id not in (shown, file.digest):
            self.add_error(
                "file",
                f"{mission.filename} was put here after you opened this page. "
                "Choose yours again only if it should replace that.",
            )
            self.data = {**dict(self.data.items()), "replaces": mission.upload_id}

    def entry(self) -> library.MissionDetails:
        given = self.cleaned_data
        red, blue = given["postures"].split()
        forces = {side: _counts(self, self.scenario, side) for side in Side}
        return library.MissionDetails(given["title"], given["terrain"], red, blue, forces)


def _as_shown(dossier: Dossier) -> dict[str, str]:
    return {"seen": state_of(dossier), "reports": version_of(dossier, Subject.REPORTS)}


def _number(label: str, least: int, placeholder: str) -> forms.IntegerField:
    fault = f"Give a whole number from {least} to {LARGEST_NUMBER:,}."
    return count_field(label, LARGEST_NUMBER, fault, least=least, placeholder=placeholder)


def _add_counts(
    form: forms.Form, scenario: Scenario, side: Side, types: Iterable[str], counts: Holdings
) -> None:
    for item in types:
        form.fields[f"{side}-{item}"] = _number(f"{scenario.side_names[side]} {item}", 0, "0")
        form.initial[f"{side}-{item}"] = counts.get(item)


def _counts(form: forms.Form, scenario: Scenario, side: Side) -> Holdings:
    given = {item: form.cleaned_data.get(f"{side}-{item}", 0) for item in scenario.rules.equipment}
    return {item: count for item, count in given.items() if count}


def _require_both_sides(form: forms.Form, scenario: Scenario) -> None:
    for side in Side:
        mistyped = any(name.startswith(f"{side}-") for name in form.errors)
        if not (mistyped or _counts(form, scenario, side)):
            form.add_error(None, f"{scenario.side_names[side]} must field something.")
