"""What other apps' pages ask about the computer's orders."""

from django import template

from campaign.models import Stage
from wargame.rulebook.narration.sentences import joined

register = template.Library()


@register.filter
def led_by_computer(stage: Stage) -> str:
    """The formations' names. Whose orders they were is no secret."""
    return joined(list(stage.computer_sheets.values_list("formation__name", flat=True)))
