"""Times Kerf's Python package beside trimesh's slice_plane and PyVista's clip_closed_surface.

Usage: python_peers.py MODEL... Each cutter gets the same planes, and makes both sides with caps. Kerf starts
from the peer's mesh and ends with the peer's meshes, so the conversion is counted both ways.
"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyvista
import trimesh

import kerf

PLANES = 11
ROUNDS = 5
Cutter = Callable[[Any, Any], Sequence[Any]]  # It takes an origin and a normal, and returns meshes.


def load(path: Path) -> trimesh.Trimesh:
    """PyVista refuses a model that is not closed, so every cutter gets the one that Kerf has repaired."""
    raw = trimesh.load_mesh(path)
    return kerf.Shape(raw.vertices, raw.faces).to_trimesh()


def planes_through(mesh: trimesh.Trimesh) -> list[tuple[Any, Any]]:
    random = np.random.default_rng(1)
    normals = random.normal(size=(PLANES, 3))
    origins = mesh.center_mass + random.uniform(-0.1, 0.1, (PLANES, 3)) * mesh.extents
    return list(zip(origins, normals / np.linalg.norm(normals, axis=1, keepdims=True)))


def cutters_of(mesh: Any) -> dict[str, Cutter]:
    poly: Any = pyvista.PolyData.from_regular_faces(np.array(mesh.vertices), np.array(mesh.faces))
    shape = kerf.Shape(mesh)
    return {
        "trimesh": lambda o, n: [mesh.slice_plane(o, side, cap=True) for side in (n, -n)],
        "PyVista": lambda o, n: [poly.clip_closed_surface(normal=side, origin=o) for side in (n, -n)],
        "trimesh first": lambda o, n: [piece.to_trimesh() for piece in kerf.Shape(mesh).cut(o, n)],
        "PyVista first": lambda o, n: [piece.to_pyvista() for piece in kerf.Shape(poly).cut(o, n)],
        "trimesh again": lambda o, n: [piece.to_trimesh() for piece in shape.cut(o, n)],
        "PyVista again": lambda o, n: [piece.to_pyvista() for piece in shape.cut(o, n)],
    }


def milliseconds(cutter: Cutter, plane: tuple[Any, Any]) -> float:
    start = time.perf_counter()
    cutter(*plane)
    return 1000 * (time.perf_counter() - start)


def median_times(cutters: dict[str, Cutter], planes: list[tuple[Any, Any]]) -> dict[str, float]:
    """The cutters take turns, so a busy machine slows them alike. A plane counts with its best time."""
    rounds = [{name: [milliseconds(cutter, plane) for plane in planes] for name, cutter in cutters.items()}
              for _ in range(ROUNDS)]
    return {name: float(np.median(np.min([times[name] for times in rounds], axis=0))) for name in cutters}


def usable(cutters: dict[str, Cutter], planes: list[tuple[Any, Any]], volume: float) -> dict[str, Cutter]:
    """Leaves out a peer that refuses the model, and says which cutters lose or gain volume."""
    kept: dict[str, Cutter] = {}
    for name, cutter in cutters.items():
        peer, _, when = name.partition(" ")
        if when and peer not in kept:
            continue
        try:
            totals = [sum(part.volume for part in cutter(*plane)) for plane in planes]
        except ValueError as error:
            print(f"{name} refuses the next model: {error}", file=sys.stderr)
            continue
        if wrong := sum(abs(total / volume - 1) > 1e-3 for total in totals):
            print(f"{name} changes the next model's volume for {wrong} of {PLANES} planes", file=sys.stderr)
        kept[name] = cutter
    return kept


def row_for(path: Path) -> list[str]:
    mesh = load(path)
    planes = planes_through(mesh)
    times = median_times(usable(cutters_of(mesh), planes, mesh.volume), planes)
    peers = [name for name in ("trimesh", "PyVista") if name in times]
    fastest = min(peers, key=times.__getitem__)
    kerfs = [times[f"{fastest} {when}"] for when in ("first", "again")]
    return [path.stem, f"{len(mesh.faces):,}",
            *(f"{times[name]:.1f}" if name in times else "refuses" for name in ("trimesh", "PyVista")),
            *(f"{own:.2f} ({times[fastest] / own:.1f}×)" for own in kerfs)]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("| Model | Triangles | trimesh | PyVista | Kerf, with `Shape()` | Kerf, prepared |")
    print("|---|--:|--:|--:|--:|--:|")
    for argument in sys.argv[1:]:
        print("|", " | ".join(row_for(Path(argument))), "|", flush=True)


if __name__ == "__main__":
    main()
