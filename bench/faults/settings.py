"""The real settings for the servers under trial, with a quicker clock and the tripwire."""

import os
from typing import cast

import fulda.settings
from bench.faults import wire
from fulda.settings import *  # noqa: F403
from fulda.settings import CELERY_BEAT_SCHEDULE, CELERY_BROKER_TRANSPORT_OPTIONS

# Changed in place, so that an import is enough for `fulda serve`, which names its own settings.
_haste = float(os.environ["FAULTS_HASTE"])
# The tripwire takes a worker's next write for the step under trial, so no other may come first.
# The resolution then makes its own plans, as it does whenever one made ahead is lost or stale.
del CELERY_BEAT_SCHEDULE["plans"]
for _entry in CELERY_BEAT_SCHEDULE.values():
    _entry["schedule"] /= _haste
SWEEP_SECONDS = fulda.settings.SWEEP_SECONDS = cast(int, fulda.settings.SWEEP_SECONDS / _haste)
_options = cast(dict[str, float], CELERY_BROKER_TRANSPORT_OPTIONS)
_options |= {name: value / _haste for name, value in _options.items() if name.endswith("timeout")}

wire.lay()
