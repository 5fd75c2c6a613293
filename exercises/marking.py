"""Tests the functions of a learner's copy of slicer.py, or runs it with those that it lacks borrowed.

    python3 marking.py test FILE                  prints the marks as JSON
    python3 marking.py borrow FILE cut MODEL ...  runs FILE with its usual arguments
"""

from __future__ import annotations

import ast
import contextlib
import copy
import inspect
import io
import json
import sys
import traceback
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, Iterator

import solution as model
from drawing import in_words, picture
from function_cases import Case, all_cases
from function_checks import is_right

# A count of Python's steps, unlike a time, is the same on a slow computer.
MOST_STEPS = 2_000_000
MOST_PRINTED = 2000
SLICER_CHAPTERS = 7


class Endless(BaseException):
    """This is no Exception, so that a learner's `except Exception` does not catch it."""


def bodies_of(source: bytes) -> dict[str, list[str]]:
    """Returns the statements of each function, without its description, comments or layout."""
    return {node.name: [ast.dump(line) for line in node.body[ast.get_docstring(node) is not None:]]
            for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def chapter_of(name: str) -> int:
    return int(getattr(model, name).__doc__.split()[1][:-1])


def written_functions(source: bytes) -> dict[str, bool]:
    """Tells for each function of the course if it differs from its stub. Any other program has none.

    The exercises that follow the slicer count only once they are written.
    """
    names = dict.fromkeys(case.function for case in all_cases())
    stubs = bodies_of(Path(__file__).with_name("slicer.py").read_bytes())
    try:
        bodies = bodies_of(source)
    except (SyntaxError, ValueError):
        return {}
    written = {name: bodies.get(name, stubs[name]) != stubs[name] for name in names}
    counted = {name: written[name] for name in names if written[name] or chapter_of(name) <= SLICER_CHAPTERS}
    return counted if bodies.keys() >= {*counted, "main"} else {}


def load(file: Path) -> ModuleType:
    module = sys.modules["learner"] = ModuleType("learner")
    module.__file__ = str(file)
    sys.path.insert(0, str(file.parent))
    exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
    return module


@contextlib.contextmanager
def watched(printed: io.StringIO | None = None) -> Iterator[None]:
    """Keeps what the learner prints out of the marks, and stops an endless loop."""
    steps = 0

    def count(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        frame.f_trace_opcodes = True  # Counting lines alone would miss `while True: pass`.
        steps += 1
        if steps > MOST_STEPS:
            raise Endless
        return count

    with contextlib.redirect_stdout(printed or io.StringIO()):
        sys.settrace(count)
        try:
            yield
        finally:
            sys.settrace(None)


def describe(error: BaseException, file: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    what = "a loop that never ends" if isinstance(error, Endless) else f"{type(error).__name__}: {error}"
    return ascii(what)[1:-1][:150] + (f" (line {lines[-1]})" if lines else "")


def failure_of(case: Case, function: Any, file: str) -> dict[str, str] | None:
    answer, printed = None, io.StringIO()
    try:
        with watched(printed):
            answer = function(*copy.deepcopy(case.arguments))
        words = in_words(answer)
        slip = "It returns None. Is a return missing, or indented too far?" if answer is None else ""
    except (Exception, Endless, SystemExit) as error:
        words = describe(error, file)
        slip = f"It stops with {words}."
    else:
        with contextlib.suppress(Exception, Endless), watched():
            if is_right(case, answer, function):
                return None
    expected = getattr(model, case.function)(*case.arguments)
    if words == in_words(expected):
        words += ", which differs in digits or items that are not shown"
    names = inspect.signature(getattr(model, case.function)).parameters
    given = ", ".join(f"{name} = {in_words(value)}" for name, value in zip(names, case.arguments))
    captions = [given, in_words(expected), words]
    return {"reason": case.rule, "given": given, "expected": in_words(expected), "answer": words,
            "slip": slip, "printed": printed.getvalue()[:MOST_PRINTED],
            "picture": picture(f"{case.function}: {case.rule}", case.arguments, expected, answer, captions)}


def mark(file: Path) -> list[dict[str, Any]]:
    """Each function is tested among the model's others, so that a mistake is blamed only on its own."""
    written = written_functions(file.read_bytes())
    if not written:
        return []
    with watched():
        learner = load(file)
    own = {name: getattr(learner, name) for name in written}
    marks = []
    for name, is_written in written.items():
        vars(learner).update({other: getattr(model, other) for other in written}, **{name: own[name]})
        cases = (case for case in all_cases() if case.function == name and is_written)
        failure = next(filter(None, (failure_of(case, own[name], str(file)) for case in cases)), None)
        marks.append({"name": name, "chapter": chapter_of(name), "written": is_written,
                      "passed": is_written and not failure, **(failure or {})})
    return marks


def borrow(file: Path) -> None:
    """A borrowed function calls the learner's, so that each one that is written takes part in the cut."""
    learner = load(file)
    for name, is_written in written_functions(file.read_bytes()).items():
        giver, taker = (learner, model) if is_written else (model, learner)
        setattr(taker, name, getattr(giver, name))
    learner.main()


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in ("test", "borrow"):
        sys.exit(__doc__)
    action, file = sys.argv[1], Path(sys.argv[2])
    del sys.argv[:2]
    if action == "test":
        print(json.dumps(mark(file)))
    else:
        borrow(file)


if __name__ == "__main__":
    main()
