"""Cuts, carves, shatters and bends triangle meshes into closed pieces."""

from ._library import version as _version
from ._shape import Shape
from ._sweep import sweep
from ._tools import ball, box, cylinder, stroke_tool
from ._track import Frame, Track
from ._values import Hull, Mass, Mesh

__version__: str = _version()
__all__ = ["Frame", "Hull", "Mass", "Mesh", "Shape", "Track", "ball", "box", "cylinder", "stroke_tool",
           "sweep"]
