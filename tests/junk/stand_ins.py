"""What the site may call while it is fed junk: servers on loopback, and nothing else."""

import socket
from contextlib import contextmanager
from unittest.mock import patch

from django.test import override_settings

from tests.notices.stand_ins import Discord, Smtp


@contextmanager
def only_stand_ins():
    """Any other host or port, as junk in the mail server's form may name, is not found."""
    smtp, look_up = Smtp(), socket.getaddrinfo

    def getaddrinfo(host, port, *args, **more):
        if (host, port) not in (("127.0.0.1", smtp.port), ("127.0.0.1", discord.server_port)):
            host.encode("idna")  # as the real one does, which may fail
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, port, *args, **more)

    smtp.start()
    with (
        Discord() as discord,
        override_settings(DISCORD_API=discord.api),
        patch.object(socket, "getaddrinfo", getaddrinfo),
    ):
        try:
            yield smtp, discord
        finally:
            discord.shutdown()
            smtp.stop()
