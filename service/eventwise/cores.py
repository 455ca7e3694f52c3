"""How many cores this process may really use."""

import math
import os
from pathlib import Path


def usable_cores(
    cgroups: Path = Path("/sys/fs/cgroup"), own: Path = Path("/proc/self/cgroup")
) -> int:
    """The cores of its affinity mask, capped by a container's CPU quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    group = Path(next((line[4:] for line in _read(own).splitlines() if line[:4] == "0::/"), ""))
    limits = [_read(cgroups / level / "cpu.max").split() for level in (group, *group.parents)]
    limits.append([_read(cgroups / "cpu" / f"cpu.cfs_{name}_us") for name in ("quota", "period")])
    quotas = [
        math.floor(int(limit[0]) / int(limit[1]))
        for limit in limits
        if len(limit) == 2 and limit[0].isdigit()
    ]
    return max(1, min([cores or 1, *quotas]))


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""
