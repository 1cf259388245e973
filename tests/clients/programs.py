"""Where the programs under test are."""

import os
import shutil
import unittest
from pathlib import Path

FLENN = str(Path(__file__).resolve().parents[2] / "target" / "debug" / "flenn")

# Only a hung program takes this many seconds, however busy the machine.
PATIENCE = 90


def require(*programs: str) -> None:
    """Skips the calling test unless all of these are installed, or fails it under FLENN_ALL_TESTS=1."""
    missing = ", ".join(program for program in programs if shutil.which(program) is None)
    if missing and os.environ.get("FLENN_ALL_TESTS") == "1":
        raise AssertionError(f"not installed: {missing}")
    if missing:
        raise unittest.SkipTest(f"not installed: {missing}")
