"""The mail of one turn of Central Front, to a commander of each formation."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from bench.figures import Figure
from bench.rig import site

MEGABYTES = 15


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.central_front import CentralFront
        from notices.mail.sending import send_due
        from notices.outbox import waiting

        front = CentralFront()
        front.play(3)
        commanders = [f"co-{each.key}" for each in front.formations]
        import_module("tests.notices.stand_ins").give_addresses(*commanders)
        front.give_orders()
        for _ in ("orders", "battles"):
            front.war.pass_deadline()
            while waiting().exists():
                send_due()
        mails = [file.read_bytes() for file in settings.MAILBOX.glob("*.eml")]
    megabytes, maps = sum(map(len, mails)) / 1e6, sum(b"image/png" in mail for mail in mails)
    assert maps == 2 * len(commanders), maps
    measured = f"{megabytes:.1f} MB in {len(mails)} mails, {maps} of them with a map"
    what = f"a turn’s mail to {len(commanders)} commanders"
    yield Figure(what, measured, f"{MEGABYTES} MB", megabytes <= MEGABYTES)
