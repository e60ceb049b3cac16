"""A cell in a table of equipment, such as how many of a type were lost."""

from django import forms


def count_field(
    label: str, most: int, fault: str, *, least: int = 0, placeholder: str = "0"
) -> forms.IntegerField:
    """It may be left empty. The table's headings are its only visible label."""
    return forms.IntegerField(
        required=False,
        min_value=least,
        max_value=most,
        widget=forms.NumberInput({"aria-label": label, "placeholder": placeholder}),
        # Django would take a percent sign in a user's name for a place to fill.
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), fault.replace("%", "%%")
        ),
    )
