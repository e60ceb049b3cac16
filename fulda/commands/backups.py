"""`fulda backup` and `fulda restore`."""

from fulda.commands.console import Commands


def add_to(commands: Commands) -> None:
    """`commands` are those of `fulda`."""
