"""Python's collector of cycles, which by default takes a tenth of a page's time."""

import gc


def spare_the_collector(**_: object) -> None:
    """What is imported stays for good, and a task's or a request's objects die with it."""
    gc.freeze()
    gc.set_threshold(20_000)
