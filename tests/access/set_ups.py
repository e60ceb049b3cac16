"""The defender's set-up file. With the option off, as here, these let no one in.

tests/combat/test_set_ups.py has who gets in when it is on.
"""

READERS = {"combat:set-up-file": set()}
WRITERS = {"combat:set-up": set()}
NOT_PAGES = {"combat:set-up-file"}
