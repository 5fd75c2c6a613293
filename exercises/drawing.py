"""Shows the input of a failed case, the expected answer and the learner's, in words and as an SVG picture."""

from __future__ import annotations

import html
import math
import textwrap
from typing import Any, Iterator, List, Tuple

Place = Tuple[float, float]
Path = List[Place]

COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7"]
PANEL = 300
# A learner's list may hold itself, or be very long.
MOST_DEPTH = 6
MOST_ITEMS = 60


def in_words(value: Any, width: int = 130, depth: int = 0) -> str:
    """A Point is written as its x and y. A Vertex within a triangle is written as its position."""
    fields = getattr(value, "_fields", ())
    if fields[:2] == ("x", "y"):
        value = tuple(value[:2])
    elif fields == ("position", "uv") and depth > 0:
        value = value[0]
    elif fields:
        return "({})".format(", ".join(f"{name}={in_words(item)}" for name, item in zip(fields, value)))
    if isinstance(value, (tuple, list)) and depth < MOST_DEPTH:
        items = ", ".join(in_words(item, width, depth + 1) for item in value[:width // 3])
        text = f"[{items}]" if isinstance(value, list) else f"({items})"
    else:
        text = f"{value + 0.0:.6g}" if isinstance(value, float) else ascii(value)
    return text if len(text) <= width else text[:width - 3] + "..."


def place_of(value: Any) -> Place | None:
    """A position in 3D is seen from the front, a little from the right and above."""
    fields = getattr(value, "_fields", ())
    numbers = (*value[:2], 0) if fields[:2] == ("x", "y") else value[0] if "uv" in fields else value
    if not isinstance(numbers, (tuple, list)) or len(numbers) != 3:
        return None
    if not all(isinstance(x, (int, float)) and abs(x) < 1e15 for x in numbers):
        return None
    return numbers[0] - 0.4 * numbers[2], numbers[1] - 0.3 * numbers[2]


def paths_of(value: Any, depth: int = 0) -> list[Path]:
    place = place_of(value)
    if place:
        return [[place]]
    if not isinstance(value, (tuple, list)) or hasattr(value, "tolerance") or depth == MOST_DEPTH:
        return []
    places = [place_of(item) for item in value[:MOST_ITEMS]]
    if places and all(places):
        return [[place for place in places if place]]
    return [path for item in value[:MOST_ITEMS] for path in paths_of(item, depth + 1)]


def plane_lines(arguments: tuple[Any, ...], middle: Place, size: float) -> Iterator[Path]:
    """Gives the line in which each plane meets z = 0."""
    for (x, y, _), d, _ in (value for value in arguments if hasattr(value, "tolerance")):
        length = math.hypot(x, y)
        if length > 0:
            off = (x * middle[0] + y * middle[1] - d) / length
            yield [(middle[0] - (off * x + reach * y) / length, middle[1] - (off * y - reach * x) / length)
                   for reach in (-size, size)]


def size_of(words: str) -> int:
    """Returns the size of type in which the words fit across a panel."""
    return min(48, 3 * PANEL // (2 * len(words) + 2))


def picture(title: str, arguments: tuple[Any, ...], expected: Any, answer: Any, captions: list[str]) -> str:
    """All three panels have the same scale. Arrows show which way each outline runs."""
    known = [place for path in paths_of(arguments) + paths_of(expected) for place in path] or [(0, 0)]
    xs, ys = zip(*known)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    size = 1.25 * max(max(xs) - min(xs), max(ys) - min(ys)) or 8

    def line(path: Path, style: str) -> str:
        corners = path + path[:1] if len(path) != 2 else path
        halves = [p for a, b in zip(corners, corners[1:])
                  for p in (a, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))]
        on_page = [(PANEL * (0.5 + (x - middle[0]) / size), PANEL * (0.5 - (y - middle[1]) / size))
                   for x, y in halves + corners[-1:]]
        dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5"/>' for x, y in on_page[::2])
        sides = "".join('<polyline points="{}" fill="none"/>'.format(
            " ".join(f"{x:.1f},{y:.1f}" for x, y in on_page[k:k + 3])) for k in range(0, len(on_page) - 2, 2))
        return f"<g {style}>{sides}{dots}</g>"

    def panel(number: int, heading: str, value: Any, words: str) -> str:
        is_one = place_of(value) or not isinstance(value, (tuple, list)) or all(map(place_of, value))
        shapes = [line(path, 'stroke="#888" stroke-dasharray="5"')
                  for path in plane_lines(arguments, middle, size)]
        for k, group in enumerate([value] if is_one else value[:MOST_ITEMS]):
            style = 'stroke="{0}" fill="{0}" marker-mid="url(#arrow)"'.format(COLOURS[k % len(COLOURS)])
            shapes += [line(path, style) for path in paths_of(group)]
        if not paths_of(value):
            shapes = [f'<text x="50%" y="55%" text-anchor="middle" font-size="{size_of(words)}">'
                      f"{html.escape(words)}</text>"]
        rows = [heading, *textwrap.wrap(words, 38, max_lines=4)]
        left = 10 + number * (PANEL + 10)
        return (f'<svg x="{left}" y="36" width="{PANEL}" height="{PANEL}" stroke-width="2">'
                f'<rect width="{PANEL}" height="{PANEL}" fill="#f4f1ea"/>{"".join(shapes)}</svg>'
                + "".join(f'<text x="{left}" y="{PANEL + 56 + 17 * k}" font-weight="{400 if k else 700}">'
                          f"{html.escape(row)}</text>" for k, row in enumerate(rows)))

    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{3 * PANEL + 40}" height="{PANEL + 140}" '
            'font-family="monospace" font-size="13"><rect width="100%" height="100%" fill="white"/>'
            '<marker id="arrow" orient="auto" overflow="visible"><path d="M-2-2.2 3 0-2 2.2z"/></marker>'
            f'<text x="10" y="23" font-size="15">{html.escape(title)}</text>'
            + panel(0, "Given", arguments, captions[0])
            + panel(1, "Expected", expected, captions[1])
            + panel(2, "Yours", answer, captions[2]) + "</svg>")
