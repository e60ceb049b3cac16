"""Spreadsheets, archives and backups."""

from tests.access.people import ANYONE, WEBMASTER

READERS = {"umpire:spreadsheet": ANYONE, "umpire:archive": WEBMASTER}
WRITERS = {"umpire:archive": WEBMASTER}
NOT_PAGES = {"umpire:spreadsheet"}
SITE_PAGES = ["/campaigns/import/", "/site/backup/"]


def parameters(war):
    return {"table": "ledger", "extension": "csv"}
