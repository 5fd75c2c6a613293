"""What the web page asks of Python: to mark a learner's code, and to cut with it. Each answer is JSON."""

from __future__ import annotations

import contextlib
import importlib
import io
import json
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any, Callable

import marking
import solution


def missing_functions(source: str) -> list[str]:
    names = marking.written_functions(Path(marking.__file__).with_name("slicer.py").read_bytes())
    return [name for name in [*names, "main"] if name not in marking.bodies_of(source.encode())]


def run(source: str, work: Callable[[Path], dict[str, Any]]) -> str:
    """A fault in the learner's code becomes the answer's `problem`, with its `line`."""
    printed, search_path = io.StringIO(), list(sys.path)
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(printed):
        file = Path(folder) / "mine.py"
        file.write_text(source, encoding="utf-8")
        try:
            compile(source, str(file), "exec")
            answer = work(file)
        except SyntaxError as error:
            answer = {"problem": f"Python cannot read line {error.lineno}: {error.msg}", "line": error.lineno}
        except BaseException as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__)
                     if frame.filename == str(file)]
            answer = {"problem": marking.describe(error, str(file)), "line": lines[-1] if lines else None}
        finally:
            sys.path[:] = search_path
            # Borrowing has put the learner's functions into the model answer.
            importlib.reload(solution)
    return json.dumps({**answer, "printed": printed.getvalue()[:marking.MOST_PRINTED]})


def mark(source: str) -> str:
    def work(file: Path) -> dict[str, Any]:
        marks = marking.mark(file)
        if marks:
            return {"marks": marks}
        return {"problem": f"The file lacks the starter's {', '.join(missing_functions(source))}."}

    return run(source, work)


def cut(source: str, model: str, plane: str) -> str:
    def work(file: Path) -> dict[str, Any]:
        given, out = file.with_name("model.obj"), file.with_name("pieces")
        given.write_text(model)
        sys.argv = [file.name, "cut", str(given), plane, "--out", str(out)]
        marking.borrow(file)
        return {"pieces": [piece.read_text() for piece in sorted(out.glob("*.obj"))]}

    return run(source, work)
