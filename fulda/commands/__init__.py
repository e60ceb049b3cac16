"""The subcommands of `fulda`. Each module has `add_to(commands)`, which adds its parsers.

A command imports what it needs only when it runs, so that only a site starts Django.
"""
