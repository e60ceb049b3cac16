"""The forms for a battle's result, its screenshots and its leader."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict

from accounts.form_safety.edit_conflicts import SHOWN, ConflictCheckedForm
from campaign import times
from campaign.fields.losses import LossFields, LossLine
from combat.dossiers import Dossier
from combat.reports.reporting import (
    LOG_IS_GONE,
    MOST_SCREENSHOTS,
    SCREENSHOT_MEGABYTES,
    ReportContents,
)
from combat.reports.screenshots import screenshot_from
from combat.uploads import PICTURES, Sent
from wargame.rulebook.options.battles.delay import verdicts
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import DRAW, Result

Posted = Mapping[str, Any]


class ResultForm(forms.Form):
    """A winner, and the losses of each thing that a side fielded."""

    winner = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": "Say who won, or that it was a draw."}
    )
    edition = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, dossier: Dossier, data: Posted | None, start_from: Result | None) -> None:
        super().__init__(data, initial={"edition": dossier.row.edition})
        self.dossier, self.scenario = dossier, dossier.campaign.scenario
        self.fields["winner"].choices = self.winner_choices()  # type: ignore[attr-defined]
        if start_from:
            self.initial["winner"] = start_from.verdict
        self.loss_fields = LossFields(self.scenario, dossier.forces)
        self.loss_fields.add_to(self, start_from.losses if start_from else {})

    def winner_choices(self) -> list[tuple[str, str]]:
        won: dict[str, str] = {side: f"{self.scenario.side_names[side]} won" for side in Side}
        possible = verdicts(self.dossier.rules, self.dossier.battle)
        return [(each, won.get(each, each.capitalize())) for each in possible]

    def loss_lines(self) -> dict[Side, list[LossLine]]:
        return self.loss_fields.lines(self)

    def played(self) -> Result:
        """As far as it is filled in, so that a preview can be made of a form with mistakes."""
        given = self.cleaned_data if self.is_bound else self.initial
        losses = self.loss_fields.losses_in(given)
        winner = str(given.get("winner"))
        possible = verdicts(self.dossier.rules, self.dossier.battle)
        return Result.of(winner if winner in possible else DRAW, losses)


class ReportForm(ConflictCheckedForm, ResultForm):
    """An amendment is merged with a comrade's. A first report is never merged with another."""

    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)
    log = forms.CharField(required=False, widget=forms.HiddenInput)
    left_early = forms.ChoiceField(label="Did a side leave early?", required=False)
    narrative = forms.CharField(
        label="What happened (optional)",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 4}),
    )
    is_filled = False
    draft: Posted = {}
    overwritten: tuple[str, ...] = ()
    """In words, the draft's losses that a log's have replaced."""

    def __init__(self, dossier: Dossier, data: Posted | None) -> None:
        side = dossier.side
        own = dossier.reports.get(side)
        latest = own or dossier.reports.get(side.enemy)
        super().__init__(dossier, data, latest.result if latest else None)
        self.initial.update(replaces=own and own.pk, narrative=own and own.narrative)
        self.initial["log"] = own and own.log and own.log.upload_id
        self.initial["left_early"] = latest and latest.left_early
        left = [(side, f"{self.scenario.side_names[side]} left, and so lost") for side in Side]
        self.fields["left_early"].choices = [("", "No"), *left]  # type: ignore[attr-defined]
        self.fields["winner"].required = not (data and data.get("left_early"))

        self.attachments = list(dossier.row.attachments.all())[::-1]
        if len(self.attachments) > 1:
            self.fields["mission"] = forms.TypedChoiceField(
                label="Which mission file did you play?",
                coerce=int,
                widget=forms.RadioSelect,
                choices=[
                    (a.pk, f"{a}, attached {times.moment(a.attached_at)} ({a.upload_id[:8]}…)")
                    for a in self.attachments
                ],
                initial=own and self.attachments[0].pk,
                error_messages={"required": "The mission was replaced. Say which file you played."},
            )
        shown = data is None or data.get(SHOWN, "{}") != "{}"
        self.amends = own if shown else None
        self.unchecked = ("mission",) if self.amends else tuple(self.fields)

    def restore(self, draft: Posted) -> None:
        """Show what was typed earlier, mistakes and all. Like `fill_in`, for an unbound form."""
        self.draft = draft
        for name in draft.keys() & self.fields.keys():
            try:
                self.initial[name] = self.fields[name].clean(draft[name])
            except forms.ValidationError:
                self.initial[name] = draft[name]

    def fill_in(self, losses: Mapping[Side, Mapping[str, int]]) -> None:
        """Show a log's losses. The form must be unbound, and not yet rendered."""
        self.is_filled = True
        for side, key, name, _ in self.loss_fields.fielded():
            was, self.initial[key] = self.initial[key], losses[side].get(name)
            if was and key in self.draft and was != self.initial[key]:
                self.overwritten += (f"{self.scenario.side_names[side]}: {was} × {name}",)

    def shown_input(self) -> tuple[str, str]:
        """Of what was stored, so that a draft's or a log's figures count as the user's changes."""
        if SHOWN in self.draft:
            return SHOWN, self.draft[SHOWN]
        if self.is_filled or self.draft:
            return ReportForm(self.dossier, None).shown_input()
        return super().shown_input()

    def clean_mission(self) -> int:
        played: int = self.cleaned_data["mission"]
        current = self.attachments[0]
        if played not in (a.pk for a in self.attachments if a.upload_id == current.upload_id):
            raise forms.ValidationError(
                f"That file was replaced on {times.moment(current.attached_at)}, so a report on it "
                f"cannot be taken. The reason given: {current.reason}"
            )
        return played

    def clean(self) -> None:
        digest, logs = self.cleaned_data.get("log"), self.dossier.row.logs
        log = logs.filter(side=self.dossier.side, upload=digest).first() if digest else None
        self.cleaned_data["log"] = log and log.pk
        if digest and not log:
            self.add_error(None, LOG_IS_GONE)
        if left := self.cleaned_data.get("left_early"):
            stayed = Side(left).enemy
            if self.cleaned_data.get("winner") not in (None, "", stayed):
                names = self.scenario.side_names
                self.add_error("winner", f"If {names[stayed.enemy]} left, {names[stayed]} won.")
            self.cleaned_data["winner"] = stayed

    def is_overtaken(self) -> bool:
        """Whether the side filed or withdrew a report after the page was opened."""
        if not self.is_bound or self.amends:
            return False
        return bool(self.cleaned_data.get("replaces") != self.initial["replaces"])

    def account(self) -> ReportContents:
        given = self.cleaned_data
        return ReportContents(
            self.played(),
            given["edition"],
            self.amends.pk if self.amends else given["replaces"],
            given["narrative"],
            given["left_early"],
            given["log"],
        )


class ScreenshotsForm(forms.Form):
    LIMITS = (
        f"Up to {MOST_SCREENSHOTS} PNG, JPEG or WebP pictures. "
        f"One of over {SCREENSHOT_MEGABYTES} MB is shrunk."
    )
    TYPES = ",".join(PICTURES)

    def __init__(self, data: Any, files: MultiValueDict[str, UploadedFile] | None) -> None:
        super().__init__(data)
        self.sent = files.getlist("screenshots") if files else []
        self.removed: list[str] = [d for d in data.getlist("remove") if d.isalnum()] if data else []
        self.pictures: list[Sent] = []

    def clean(self) -> None:
        """One bad file does not cost the others."""
        if len(self.sent) > MOST_SCREENSHOTS:
            raise forms.ValidationError(f"A side may attach {MOST_SCREENSHOTS} screenshots.")
        for file in self.sent:
            try:
                self.pictures.append(screenshot_from(file))
            except forms.ValidationError as error:
                self.add_error(None, error)


class LeaderForm(ConflictCheckedForm, forms.Form):
    def __init__(self, dossier: Dossier, data: Posted | None) -> None:
        side = dossier.side
        leader = dossier.teams[side].leader
        super().__init__(data, initial={"player": leader.pk if leader else ""})
        by_id = {str(player.pk): player for player in dossier.seat.people_of(side)}
        self.fields["player"] = forms.TypedChoiceField(
            label="Led by",
            choices=[("", "No one named"), *((id, str(player)) for id, player in by_id.items())],
            coerce=by_id.get,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "Choose someone on your side."},
        )
