"""The instruction set that suits this processor."""

import os
import platform
from pathlib import Path


def _choose() -> str:
    if platform.machine() != "x86_64":
        return "neon"
    from chuhe._x86 import choose_tier

    return choose_tier(os.environ.get("CHUHE_ISA", ""))


TIER = _choose()
TIER_FOLDER = str(Path(__file__).with_name(f"_{TIER}"))
