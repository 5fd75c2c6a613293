"""Marks the model answer with one mistake planted at a time, and other answers that are right too."""

import ast
import builtins
import json
import subprocess
import sys
import tempfile
import textwrap
import unittest
import xml.dom.minidom
from pathlib import Path

EXERCISES = Path(__file__).parents[2] / "exercises"
SOLUTION = (EXERCISES / "solution.py").read_text()
STARTER = (EXERCISES / "slicer.py").read_text()

# Each entry has the function that is to blame, the step that is named, the right text and the wrong one.
MISTAKES = [
    ("bezier", "8.1", "blend(blend(e, f, q), blend(f, g, q), q)", "blend(e, g, q)"),
    ("carry_up", "8.3", "return normalize(minus(up,", "return (minus(up,"),
    ("stroke_crossing", "9.1b", " and turn(a, b, p) * turn(a, b, q) < 0 else", " else"),
    ("pierces", "10.1", " or max(turns) < 0", ""),
    ("pierces", "10.1", "side(a, p, b, c) * side(a, q, b, c) < 0 and ", ""),
    ("sign", "1.6", "dot(plane.n, position) - plane.d", "dot(plane.n, position) + plane.d"),
    ("sign", "1.7", "distance < -plane.tolerance", "distance < 0"),
    ("sign", "1.7", "distance > plane.tolerance", "distance > 0.001"),
    ("crossing", "2.1", "blend(a.uv, b.uv, s)", "a.uv"),
    ("crossing", "2.2", "if sign(a.position, plane) < 0", "if False"),
    ("split_triangle", "2.3", "([(q[0], q[k], q[k + 1])", "([(q[0], q[k + 1], q[k])"),
    ("split_triangle", "2.3", "signs[k] != -side", "signs[k] == side"),
    ("split_triangle", "2.3", "signs[following] < 0", "signs[following] <= 0"),
    ("split_triangle", "2.5", "if signs == [0, 0, 0]", "if False"),
    ("split_triangle", "2.5", "plane.n) > 0", "plane.n) < 0"),
    ("find_segments", "3.2", "return [(b, a) for", "return [(a, b) for"),
    ("find_segments", "3.2", "count - walked[b, a]", "count"),
    ("find_segments", "3.2", " if sign(a, plane) == sign(b, plane) == 0", ""),
    ("cap_axes", "3.3", "cross(n, u)", "cross(u, n)"),
    ("cap_axes", "3.3", "abs(n[1]) < 0.9", "n[1] < 0.9"),
    ("cap_axes", "3.3", "u = normalize(", "u = ("),
    ("flatten", "3.3", "round(dot(", "int(dot("),
    ("turn", "3.4", "return (b.x - a.x) * (c.y - a.y) - (", "return -(b.x - a.x) * (c.y - a.y) + ("),
    ("chain", "3.5", "if outline and (a, b) == first", "if outline"),
    ("chain", "3.5", "for first in segments:", "for first in segments[:1]:"),
    ("chain", "3.6", "max(unused[b], key", "min(unused[b], key"),
    ("chain", "3.6", "max(unused[b], key=lambda c: angle(a, b, c))", "unused[b][0]"),
    ("chain", "3.6", "max(unused[b], key=lambda c: angle(a, b, c))", "unused[b][-1]"),
    ("signed_area", "4.1", "sum(turn(outline[0], a, b)", "sum(abs(turn(outline[0], a, b))"),
    ("signed_area", "4.1", "sides(outline)) / 2", "sides(outline)) // 2"),
    ("make_cap", "4.3", "(dot(p.position, u), dot(p.position, v))", "p.position[:2]"),
    ("make_cap", "join_holes", "in join_holes(outlines) for", "in outlines for"),
    ("is_ear", "5.4", "return turn(a, b, c) > 0", "return turn(a, b, c) >= 0"),
    ("is_ear", "5.2", "turn(c, a, p)) < 0", "turn(c, a, p)) <= 0"),
    ("is_ear", "5.2", "if (p.x, p.y) not in", "if p is not a and p is not b and p is not c and"),
    ("clip_ears", "5.3", "if is_ear(*corner, rest)", "if turn(*corner) > 0"),
    ("clip_ears", "5.4", "tip = min(range(len(rest)), key=lambda k: abs(turn(*corners[k])))", "continue"),
    ("clip_ears", "5.4", "ears.append(corners[tip])", "ears += [corners[tip]] * (turn(*corners[tip]) > 0)"),
    ("contains", "6.2", "p.y < high.y", "p.y <= high.y"),
    ("contains", "6.2", "low.y <= p.y", "low.y < p.y"),
    ("bridge", "6.4", "p.x <= m.x or ", ""),
    ("bridge", "6.4", "hole.index(max(hole))", "0"),
    ("bridge", "6.4", "not opens_to_m or any(", "not opens_to_m or False and any("),
    ("bridge", "6.5", "not opens_to_m or ", ""),
    ("join_holes", "6.3", ">= 0), key=signed_area)", ">= 0), key=len)"),
    ("join_holes", "6.3", "if contains(outer, middle)", "if True"),
    ("join_holes", "6.3", "joined.append(hole)", "pass"),
    ("join_holes", "6.5", "key=max, reverse=True", "key=len"),
    ("join_holes", "6.5", "key=max, reverse=True", "key=max"),
    ("find_shells", "7.1", "shell += neighbours", "shell += list(neighbours)[:1]"),
    ("volume", "7.2", "tip = shell[0][0].position", "tip = (0, 0, 0)"),
    ("volume", "7.2", "return sum(dot(a, cross(b, c))", "return sum(abs(dot(a, cross(b, c)))"),
    ("find_pieces", "7.3", "sorted(find_shells(half), key=volume)", "find_shells(half)"),
    ("find_pieces", "7.3", "if is_inside(cavity[0][0].position, solid)", "if True"),
    ("find_pieces", "7.3", "pieces.append(cavity)", "pass"),
]

OTHER_RIGHT_ANSWERS = [
    ("(0, 1, 0) if abs(n[1]) < 0.9 else (1, 0, 0)", "(0, 0, 1) if abs(n[2]) < 0.5 else (0, 1, 0)"),
    ("[(q[0], q[k], q[k + 1]) for k in range(1, len(q) - 1)] for q",
     "[(q[-1], q[k - 1], q[k]) for k in range(1, len(q) - 1)] for q"),
    ("for first in segments:", "for first in segments[::-1]:"),
    ("in enumerate(corners) if", "in reversed(list(enumerate(corners))) if"),
    ("math.dist(outline[k][:2], m[:2]))", "-math.dist(outline[k][:2], m[:2]))"),
    ("    s = da / (da - db)", "    s = da / (da - db)\n    print('s is', s)"),
]


class MarkingTest(unittest.TestCase):
    def run_marking(self, action, source, *arguments):
        self.folder = Path(tempfile.mkdtemp(dir=self.enterContext(tempfile.TemporaryDirectory())))
        (self.folder / "wedge.obj").write_text(
            "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        (self.folder / "mine.py").write_bytes(source.encode())
        return subprocess.run([sys.executable, "-B", EXERCISES / "marking.py", action, "mine.py", *arguments],
                              cwd=self.folder, check=True, capture_output=True, timeout=120).stdout

    def marks(self, source):
        return json.loads(self.run_marking("test", source))

    def failures(self, right, wrong):
        self.assertIn(right, SOLUTION)
        marks = self.marks(SOLUTION.replace(right, wrong, 1))
        self.assertEqual(len(marks), 22)
        return [mark for mark in marks if not mark["passed"]]

    def test_each_mistake_is_blamed_on_its_own_function_and_step(self):
        for function, step, right, wrong in MISTAKES:
            with self.subTest(right=right, wrong=wrong):
                failures = self.failures(right, wrong)
                self.assertEqual([failure["name"] for failure in failures], [function])
                self.assertIn(step, failures[0]["reason"])
                xml.dom.minidom.parseString(failures[0]["picture"])

    def test_other_right_answers_pass(self):
        for right, other in OTHER_RIGHT_ANSWERS:
            with self.subTest(other=other):
                self.assertEqual(self.failures(right, other), [])

    def test_a_function_that_misbehaves_is_told_so(self):
        for body, words in [("while True: pass", "never ends (line "), ("return 1 / 0", "ZeroDivisionError"),
                            ("return None", "None"), ("exit()", "SystemExit"), ("return '<b>&'", "<b>&"),
                            ("x = []; x.append(x); return x", "[[["), ("return [(math.nan, 0, 0)]", "nan")]:
            with self.subTest(body=body):
                [failure] = self.failures("    tip = shell[0][0].position", f"    {body}\n    tip = 0")
                self.assertIn(words, failure["answer"])
                self.assertEqual(bool(failure["slip"]), words[0].isalpha() and words != "nan")
                xml.dom.minidom.parseString(failure["picture"])

    def test_a_stub_is_not_written_however_an_editor_has_saved_it(self):
        saved = "\ufeff" + STARTER.replace("# Write this.", "# Später").replace("    ", "\t")
        self.assertEqual([mark["written"] for mark in self.marks(saved.replace("\n", "\r\n"))], [False] * 18)

    def test_the_code_on_screen_is_python_that_calls_only_what_the_learner_has(self):
        functions = {node.name: node for node in ast.parse(STARTER).body if hasattr(node, "name")}
        to_write = []
        for file in sorted((EXERCISES.parent / "assets" / "course").iterdir()):
            steps = json.loads(file.read_text())["steps"]
            listings = ["\n".join(line.removeprefix("> ") for line in step.get("code", [])) for step in steps]
            trees = [ast.parse("def step():\n pass\n" + textwrap.indent(code, " ")) for code in listings]
            nodes = [node for tree in trees for node in ast.walk(tree)]
            known = {*functions, *dir(builtins), *(n.name for n in nodes if isinstance(n, ast.FunctionDef))}
            calls = [n for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)]
            self.assertEqual({call.func.id for call in calls} - known, set(), file.name)
            for step, code in zip(steps, listings):
                for name in step.get("write", []):
                    to_write.append(name)
                    self.assertIn(f"def {name}({', '.join(a.arg for a in functions[name].args.args)}):", code)
        self.assertEqual(to_write, [mark["name"] for mark in self.marks(SOLUTION)])

    def test_another_program_is_not_run(self):
        self.assertEqual(self.marks("raise SystemExit(1)"), [])

    def test_the_learners_sign_takes_part_in_a_cut_that_borrows_the_rest(self):
        def pieces(sign):
            self.run_marking("borrow", STARTER.replace("    return 0\n", f"    return {sign}\n", 1),
                             "cut", "wedge.obj", "--plane=0,1,0,1", "--out", "out")
            return sorted(file.read_text().count("f ") for file in (self.folder / "out").iterdir())

        self.assertEqual(pieces("round(dot(plane.n, position) - plane.d)"), [4, 8])
        self.assertEqual(pieces("1"), [4])


if __name__ == "__main__":
    unittest.main()
