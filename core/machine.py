"""What this process really has. In a container, that is less than the machine reports."""

from functools import cache
from pathlib import Path

import joblib
import psutil

CONTAINER_MEMORY = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def cores() -> int:
    return joblib.cpu_count()  # which heeds both CPU affinity and a container's quota


@cache
def megabytes() -> int:
    caps = [path.read_text().strip() for path in map(Path, CONTAINER_MEMORY) if path.is_file()]
    return min([psutil.virtual_memory().total, *map(int, filter(str.isdecimal, caps))]) // 2**20
