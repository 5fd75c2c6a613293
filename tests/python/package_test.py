"""Tests the installed package as a whole: its files, its manual, its threads and its memory."""

import importlib.metadata
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import kerf

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"^```python\n(.*?)^```$", (ROOT / "docs/python.md").read_text(), re.M | re.S)


def output_of(code):
    return subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_wheel_is_typed_has_one_library_and_needs_only_numpy():
    names = [file.name for file in importlib.metadata.files("kerf")]
    assert "py.typed" in names and len([name for name in names if "kerf_c" in name]) == 1
    assert [re.match(r"\w+", need)[0] for need in importlib.metadata.requires("kerf")] == ["numpy"]
    assert importlib.metadata.version("kerf") == kerf.__version__


def test_cutting_imports_neither_trimesh_nor_pyvista():
    code = "import sys, kerf; kerf.ball((0, 0, 0), 1).shatter(3); print(*sys.modules)"
    assert {"kerf", "trimesh", "pyvista"} & set(output_of(code).split()) == {"kerf"}


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_of_the_manual_prints_what_it_says(example, capsys):
    exec(example, {})
    promised = re.findall(r"print\(.*\)  # (.*)", example)
    assert promised and capsys.readouterr().out.splitlines() == promised


def test_python_runs_while_kerf_works():
    """With so long an interval, the worker gives up the GIL only by its own choice."""
    ball, sites = kerf.ball((0, 0, 0), 1, 200), kerf.ball((0, 0, 0), 0.5, 20).vertices
    pieces, interval = [], sys.getswitchinterval()
    worker = threading.Thread(target=lambda: pieces.extend(ball.shatter(sites)))
    sys.setswitchinterval(100)
    try:
        worker.start()
        ran_meanwhile = not pieces
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile and pieces


def test_threads_share_a_shape(cube):
    heights = [k / 32 for k in range(1, 64)]
    with ThreadPoolExecutor(4) as pool:
        volumes = pool.map(lambda y: cube.cut((0, y, 0), (0, 1, 0), keep="below")[0].volume, heights)
    assert list(volumes) == pytest.approx([4 * y for y in heights])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /proc.")
def test_memory_is_freed_without_the_collector():
    code = """
import gc, os, kerf
gc.disable()
ball = kerf.ball((0, 0, 0), 1, 100)
for _ in range(2):
    for _ in range(60):
        kerf.Shape(ball.vertices, ball.faces).cut((0, 0, 0), (1, 2, 3))[0].mesh()
    print(int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
"""
    before, after = map(int, output_of(code).split())
    assert after - before < 3e6
