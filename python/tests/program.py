"""The flenn program, whose answers the package must match."""

import json
import subprocess
from pathlib import Path
from typing import Any

FLENN = Path(__file__).resolve().parents[2] / "target" / "debug" / "flenn"


def command(*words: str) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(
        subprocess.run([FLENN, *words, "--json"], check=True, capture_output=True).stdout
    )
    return answer
