#!/usr/bin/python3
"""Times `kerf info` beside `wc -w`, by turns, on OBJ files of a million triangles.

Usage: beside_wc.py KERF [MODEL.obj ...]. The models are timed after the files that are made here.
"""

import math
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLUMNS, ROWS = 1000, 500
ROUNDS = 9


def write_ring(path: Path, has_attributes: bool) -> Path:
    corner = "{0}/{0}/{0}" if has_attributes else "{0}"
    cells = [(column, row) for column in range(COLUMNS) for row in range(ROWS)]
    with path.open("w") as file:
        for column, row in cells:
            u, v = math.tau * column / COLUMNS, math.tau * row / ROWS
            x, y, z = math.cos(v) * math.cos(u), math.cos(v) * math.sin(u), math.sin(v)
            file.write(f"v {3 * math.cos(u) + x:.6f} {3 * math.sin(u) + y:.6f} {z:.6f}\n")
            if has_attributes:
                file.write(f"vt {column / COLUMNS:.6f} {row / ROWS:.6f}\nvn {x:.4f} {y:.4f} {z:.4f}\n")
        for column, row in cells:
            a, b, c, d = (corner.format((column + i) % COLUMNS * ROWS + (row + j) % ROWS + 1)
                          for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)))
            file.write(f"f {a} {b} {c}\nf {a} {c} {d}\n")
    return path


def seconds_of(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        made = [write_ring(Path(folder, "bare.obj"), False), write_ring(Path(folder, "textured.obj"), True)]
        for model in made + [Path(name) for name in sys.argv[2:]]:
            rounds = [(seconds_of(sys.argv[1], "info", model), seconds_of("wc", "-w", model))
                      for _ in range(ROUNDS)]
            kerf, wc = (statistics.median(times) for times in zip(*rounds))
            print(f"{model.name:20} kerf info {kerf:.3f} s, wc -w {wc:.3f} s, ratio {kerf / wc:.1f}")


if __name__ == "__main__":
    main()
