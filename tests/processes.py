"""Real processes that a test starts, on loopback, and stops by their ids."""

import os
import re
import socket
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from django.db import connection

ROOT = Path(__file__).parent.parent
FULDA = [sys.executable, "-c", "import sys; from fulda.cli import main; sys.exit(main())"]
PATIENCE = 90


class Process:
    def __init__(self, command, folder, env):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        self.log = folder / f"process-{time.monotonic_ns()}.log"
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(
                [str(part) for part in command],
                cwd=folder,
                env=inherited | env,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    @property
    def output(self):
        return self.log.read_text()

    def says(self, pattern):
        """Wait for a line of output, and return the part that matches."""
        wait_for(lambda: re.search(pattern, self.output) or self.popen.poll() is not None, self)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found[0]

    @property
    def address(self):
        return self.says(r"(?<=running at )http://127\.0\.0\.1:\d+(?=/)")

    def exit_status(self):
        return self.popen.wait(PATIENCE)

    def stop(self):
        self.popen.terminate()
        try:
            return self.popen.wait(20)
        except subprocess.TimeoutExpired:
            self.popen.kill()
            return self.popen.wait()


class Visitor:
    """The least of a browser: cookies, redirects and the CSRF token of the last page."""

    def __init__(self, address):
        self.address, self.text, self.status = address, "", 0
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, path, data=None):
        try:
            response = self.opener.open(self.address + path, data, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            self.status, self.text = response.status, response.read().decode()
        return self.text

    def post(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.text)[1]
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())


def wait_for(condition, *processes):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up, "\n".join(process.output for process in processes)
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def url_of_test_database():
    """For `DATABASE_URL`, so that another process works on this test's own data."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{given['NAME']}"
    user = f"{quote(given['USER'], safe='')}:{quote(given['PASSWORD'], safe='')}"
    return (
        f"postgres://{user}@{quote(given['HOST'], safe='')}:{given['PORT'] or 5432}/{given['NAME']}"
    )
