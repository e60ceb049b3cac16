"""The answer to a request that is allowed, but cannot be granted."""


class Refused(Exception):
    """Its text is for the user: what happened, and what to do next."""
