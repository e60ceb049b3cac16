"""Who may use each of a campaign's routes. Each module has the tables for one part of the site.

A module may define:
    READERS, WRITERS   route name -> who may get it, and who may post to it
    NOT_PAGES          routes among its readers that give a file, a fragment or a redirect
    SITE_PAGES         addresses outside any campaign, for the browser's sweep
    parameters(war)    values for its routes' own parameters, making what they name if need be
"""

from importlib import import_module
from pkgutil import iter_modules

PARTS = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]


def _table(name):
    return {route: who for part in PARTS for route, who in getattr(part, name, {}).items()}


READERS, WRITERS = _table("READERS"), _table("WRITERS")
PAGES = READERS.keys() - {route for part in PARTS for route in getattr(part, "NOT_PAGES", ())}
SITE_PAGES = [url for part in PARTS for url in getattr(part, "SITE_PAGES", ())]
