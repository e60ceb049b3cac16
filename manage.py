#!/usr/bin/env python
"""Django's management commands, on the same site as `fulda serve`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from fulda.folders import UnusableFolder

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
    try:
        execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, UnusableFolder) as error:
        sys.exit(f"fulda: {error}")
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"fulda: cannot use the database: {error}")
