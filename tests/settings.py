"""The real settings, kept away from any real site. See docs/contributing.md for the variables."""

import atexit
import os
import shutil
import tempfile

DATA = tempfile.mkdtemp(prefix="fulda-test-")
atexit.register(shutil.rmtree, DATA, ignore_errors=True)

for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "FULDA_URL", "FULDA_HOSTS", "FULDA_DEBUG"):
    os.environ.pop(name, None)
os.environ["FULDA_DATA"] = DATA
# Processes that a test starts inherit this, so none can call Discord.
os.environ["FULDA_DISCORD_API"] = ""
if os.environ.get("FULDA_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = os.environ["FULDA_TEST_DATABASE_URL"]

from fulda.settings import *  # noqa: E402, F403
from fulda.settings import DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since threads racing for the lock must meet the same locking as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{DATA}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["timeout"] = 60  # so that a deadlocked test ends
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_fulda_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0

# The tests' clock stands still, so all their calls fall in one minute.
API_CALLS_A_MINUTE = 10**9
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
