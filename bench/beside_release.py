"""Times what a user waits for, with two builds of Kerf by turns. scripts/bench-release runs it."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
TICKS_PER_SECOND = 240
MELON: dict[str, object] = {"do": "show", "model": "watermelon"}
DICE: dict[str, object] = {"do": "dice", "into": "grid", "count": 12}


def seconds_for(program: str, arguments: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def replay(folder: Path, name: str, commands: list[dict[str, object]], seconds: int = 0) -> list[str]:
    recording = {"version": 1, "ticks": seconds * TICKS_PER_SECOND, "commands": commands}
    (folder / f"{name}.json").write_text(json.dumps(recording))
    return ["replay", f"{name}.json", "--report", f"{name}-report.json", "--force"]


def export(file_format: str) -> list[str]:
    """Cuts a melon in a grid of 12, as the Dice tool does."""
    offsets = [0.0175 * k for k in range(-5, 6)]
    planes = [f"--plane={normal},{offset}" for normal in ("1,0,0", "0,0,1") for offset in offsets]
    return ["cut", "watermelon", *planes, "--out", file_format, "--format", file_format, "--force"]


def compare(
    name: str, programs: list[str], folder: Path, work: list[str], set_up: list[str] | None = None
) -> None:
    """Prints the medians. The time for `set_up` is part of `work`, and is taken off."""
    rounds = [
        [seconds_for(p, work, folder) - (seconds_for(p, set_up, folder) if set_up else 0.0) for p in programs]
        for _ in range(ROUNDS)
    ]
    before, now = (statistics.median(times) for times in zip(*rounds))
    ratios = [old / new for old, new in rounds]
    print(f"{name:32} {before:6.2f} s {now:6.2f} s {statistics.median(ratios):6.1f}  "
          f"{min(ratios):.1f} to {max(ratios):.1f}", flush=True)


def main() -> None:
    programs = sys.argv[1:3]
    print(f"{'':32} {'release':>8} {'now':>8} {'ratio':>6}  range")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        compare("Start and build the scene board", programs, folder,
                replay(folder, "board", [{"do": "scene", "name": "board"}]))
        compare("Five seconds of a diced melon", programs, folder,
                replay(folder, "diced", [MELON, DICE], 5), replay(folder, "fresh", [MELON, DICE]))
        bodies = json.loads((folder / "diced-report.json").read_text())["bodies"]
        print(f"    {sum(body['asleep'] for body in bodies)} of {len(bodies)} pieces are then asleep now")
        for file_format in ("obj", "glb"):
            compare(f"Dice a melon and export {file_format.upper()}", programs, folder, export(file_format))


if __name__ == "__main__":
    main()
