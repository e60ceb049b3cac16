#!/usr/bin/env python
"""Django's management commands, on the same site as `fulda serve`."""

import os
import sys

from django.core.management import execute_from_command_line

from fulda.environment import BadVariable

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadVariable as error:
        sys.exit(f"fulda: {error}")
