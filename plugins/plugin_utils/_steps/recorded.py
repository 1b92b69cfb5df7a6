"""Makes output comparable between runs, by masking what differs from one run to the next."""

import re

_IDS = re.compile(r"\b(application|job|appattempt|attempt|task|container)_(?:local|e\d+_)?\d{6,}_\d{4,}")
_TIME = re.compile(r"\b\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?\b")


def masked(text: str, own_names: dict[str, str]) -> str:
    """Masks the run's own names and times.

    A time is masked only on a line that lists a scratch file, since elsewhere it may be data.
    """
    for name, value in own_names.items():
        text = text.replace(value, f"${name}")
    lines = _IDS.sub(r"\1_ID", text).replace("\r\n", "\n").split("\n")
    return "\n".join(_TIME.sub("DATE TIME", line) if "$SMOKE_HDFS_DIR" in line else line for line in lines)
