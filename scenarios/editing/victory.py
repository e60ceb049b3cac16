"""Setting the victory threshold that a balance test suggests."""

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.operations import Operation


class SetThreshold(Operation):
    title = button = "Even out these games"
    home = "review"

    red_needs = forms.IntegerField(min_value=1, widget=forms.HiddenInput)
    allowance = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def apply(self, work: DraftContents) -> str:
        victory, needs = work.document["victory"], self.cleaned_data["red_needs"]
        if needs > len(victory["objectives"]):
            raise Refused("There are no longer so many objectives. Run the balance test again.")
        victory.update({key: n for key, n in self.cleaned_data.items() if n is not None})
        return f"Set the victory threshold to {needs}"
