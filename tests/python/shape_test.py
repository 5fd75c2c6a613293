"""Tests what a shape does with NumPy's arrays."""

import pickle

import numpy as np
import pytest
import trimesh
from pytest import approx

import kerf

FAR = np.array([500_000.123, 5_000_000.456, 300.789])


def volumes(pieces):
    return sorted(piece.volume for piece in pieces)


def test_a_cut_gives_closed_pieces_that_know_their_side(cube):
    pieces = cube.cut(origin=(0, 0.5, 0), normal=(0, 3, 0))
    assert {piece.side: piece.volume for piece in pieces} == approx({"above": 6, "below": 2})
    for piece in pieces:
        mesh = trimesh.Trimesh(piece.vertices, piece.faces, process=False)
        assert piece.is_closed and mesh.is_volume and mesh.volume == approx(piece.volume)


def test_a_piece_is_cut_again_and_numbers_its_caps(cube):
    [half] = cube.cut((1, 1, 1), (0, 1, 0), keep="above")
    [quarter] = half.cut((1, 1, 1), (1, 0, 0), keep="below")
    assert quarter.volume == approx(2)
    assert (quarter.vertices[quarter.faces[quarter.cut_numbers == 1], 1] == 1).all()
    assert set(quarter.cut_numbers) == {0, 1, 2}


def test_a_miss_leaves_the_shape_on_its_side(cube):
    [whole] = cube.cut((0, 5, 0), (0, 1, 0))
    assert (whole.side, whole.volume, cube.side) == ("below", approx(8), None)
    assert volumes(cube.cut((0, 5, 0), (0, 1, 0), keep="below")) == approx([8])
    assert cube.cut((0, 5, 0), (0, 1, 0), keep="above") == []


def test_a_local_cut_opens_a_ring_once():
    ring = kerf.Shape(trimesh.creation.torus(2, 0.5))
    plane = {"origin": (0, 0.01, 0), "normal": (0, 1, 0)}
    assert len(ring.cut(**plane)) == 2
    for local in {"nearest_to": (2, 0, 0)}, {"blade": [(1, 0, 0), (3, 0, 0)]}:
        [opened] = ring.cut(**plane, **local)
        assert (opened.vertices[opened.faces[opened.cut_numbers == 1], 0] > 0).all()
        assert opened.cut_numbers.max() == 1


@pytest.mark.parametrize("index_type", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4"])
@pytest.mark.parametrize("position_type", ["f2", "f4", "f8", ">f8", "i8"])
def test_any_type_of_number_goes_in(arrays, index_type, position_type):
    assert kerf.Shape(arrays[0].astype(position_type), arrays[1].astype(index_type)).volume == approx(8)


def test_lists_and_strided_arrays_go_in(arrays):
    vertices, faces = arrays
    assert kerf.Shape(vertices.tolist(), faces.tolist()).volume == approx(8)
    assert kerf.Shape(np.asfortranarray(vertices), faces[::-1]).volume == approx(8)


def test_doubles_far_from_the_origin_keep_their_detail(arrays):
    shape = kerf.Shape(arrays[0] + FAR, arrays[1])
    [slab] = shape.cut(FAR + 0.001, (0, 1, 0), keep="below")
    assert slab.vertices.min(axis=0) - FAR == approx([0, 0, 0], abs=1e-6)
    assert slab.vertices.max(axis=0) - FAR == approx([2, 0.001, 2], abs=1e-6)
    assert shape.mass().centre - FAR == approx([1, 1, 1], abs=1e-6)
    assert volumes(shape.subtract(kerf.box(FAR + 1, FAR + 3))) == approx([7], abs=1e-5)
    assert sum(volumes(shape.shatter(5))) == approx(8, abs=1e-4)


def test_data_at_vertices_is_interpolated(arrays):
    vertices, faces = arrays
    data = {"height": vertices[:, 1], "tensor": vertices[:, :, None] * np.ones(2),
            "label": np.full(8, 7, np.int16)}
    shape = kerf.Shape(vertices, faces, uvs=vertices[:, :2] / 2, colors=vertices / 2, point_data=data)
    [piece] = shape.cut((0, 0.5, 0), (0, 1, 0), keep="below")
    assert piece.uvs == approx(piece.vertices[:, :2] / 2, abs=1e-6)
    light = piece.vertices / 2
    srgb = np.where(light > 0, 1.055 * light ** (1 / 2.4) - 0.055, 0)
    assert piece.colors[:, :3] == approx(255 * srgb, abs=1)
    assert piece.point_data["height"] == approx(piece.vertices[:, 1])
    assert piece.point_data["tensor"][:, :, 1] == approx(piece.vertices)
    assert piece.point_data["label"].dtype == np.int16 and set(piece.point_data["label"]) == {7}


def test_a_plain_shape_has_no_data(cube):
    assert (cube.uvs, cube.colors, cube.point_data, cube.face_data) == (None, None, {}, {})


def test_faces_know_their_source(arrays):
    vertices, faces = arrays
    shape = kerf.Shape(vertices, faces, face_data={"number": np.arange(12) + 1})
    piece = shape.cut((1, 1, 1), (1, 2, 3))[0]
    assert ((piece.source_faces < 0) == (piece.cut_numbers == 1)).all()
    assert (piece.face_data["number"] == piece.source_faces + 1).all()
    old = piece.source_faces >= 0
    centres = piece.vertices[piece.faces[old]].mean(axis=1)
    nearest = trimesh.triangles.closest_point(vertices[faces[piece.source_faces[old]]], centres)
    assert nearest == approx(centres, abs=1e-6)


def test_an_unwelded_mesh_keeps_hard_edges(cube):
    assert len(cube.mesh().vertices) == 8
    mesh = cube.mesh(welded=False)
    flat = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False).face_normals
    assert len(mesh.vertices) == 24 and mesh.normals[mesh.faces[:, 0]] == approx(flat)


def test_holes_are_filled_unless_they_are_wanted(arrays):
    vertices, faces = arrays
    mended = kerf.Shape(vertices, faces[1:])
    assert mended.is_closed and any("hole" in line for line in mended.repairs)
    assert not kerf.Shape(vertices, faces[1:], fill_holes=False).is_closed


def test_faces_are_turned_unless_their_winding_is_wanted(arrays):
    vertices, faces = arrays
    assert kerf.Shape(vertices, faces[:, ::-1]).to_trimesh().volume == approx(8)
    assert kerf.Shape(vertices, faces[:, ::-1], turn_faces=False).to_trimesh().volume == approx(-8)


def test_carving_removes_the_width_of_the_saw(cube):
    pieces = cube.carve([(-1, 0.5, 0), (3, 0.5, 0)], along=(0, 0, 1), width=0.2)
    assert volumes(pieces) == approx([1.6, 5.6], abs=1e-5)
    assert {piece.side for piece in pieces} == {"above", "below"}
    assert volumes(cube.carve([(-1, 1, 5), (3, 1, 5)], eye=(1, 1, 9))) == approx([4, 4], abs=1e-5)


def test_a_tool_splits_subtracts_and_intersects(cube):
    tool, moved = kerf.box((0, 0, 0), (2, 2, 2)), trimesh.transformations.translation_matrix((1, 1, 1))
    assert {p.side: p.volume for p in cube.split(tool, moved)} == approx({"outside": 7, "inside": 1})
    assert volumes(cube.subtract(tool, moved)) == approx([7])
    assert volumes(cube.intersect(tool, moved)) == approx([1])
    apart = kerf.ball((9, 9, 9), 1)
    assert volumes(cube.subtract(apart)) == approx([8]) and cube.intersect(apart) == []


def test_ready_tools_have_their_sizes():
    assert kerf.ball((1, 2, 3), 2, 200).volume == approx(32 / 3 * np.pi, rel=0.01)
    assert kerf.cylinder((0, 0, 0), (0, 3, 0), 1, 200).volume == approx(3 * np.pi, rel=0.01)
    square = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0)]
    assert kerf.stroke_tool(square, 3, along=(0, 0, 1), closed=True).volume == approx(12, rel=1e-4)


def test_uniting_removes_inner_faces(arrays):
    vertices, faces = arrays
    both = kerf.Shape(np.vstack([vertices, vertices + 1]), np.vstack([faces, faces + 8]))
    assert both.volume == approx(15) and both.to_trimesh().volume == approx(16)
    assert both.unite().to_trimesh().volume == approx(15)


def test_shattering_gives_the_cells_of_the_sites(cube):
    pieces = cube.shatter([(0.25, 1, 1), (0.75, 1, 1)])
    assert {piece.site: piece.volume for piece in pieces} == approx({0: 2, 1: 6})
    fragments = cube.shatter(12, seed=3, impact=(0, 0, 0))
    assert len(fragments) == 12 and sum(volumes(fragments)) == approx(8, abs=1e-4)
    assert volumes(fragments) == volumes(cube.shatter(cube.random_sites(12, seed=3, impact=(0, 0, 0))))
    assert volumes(fragments) != volumes(cube.shatter(12, seed=4, impact=(0, 0, 0)))


def test_mass_agrees_with_trimesh(cube):
    piece = cube.cut((1, 1, 1), (1, 2, 3))[0]
    mesh, mass = piece.to_trimesh(), piece.mass(density=3)
    mesh.density = 3
    assert (mass.mass, mass.volume, mass.area) == approx((mesh.mass, mesh.volume, mesh.area))
    assert mass.centre == approx(mesh.center_mass) and mass.inertia == approx(mesh.moment_inertia)
    assert mass.axes.T @ np.diag(mass.moments) @ mass.axes == approx(mass.inertia)


def test_hulls_cover_a_concave_shape(cube):
    assert sorted(cube.hull_points().tolist()) == sorted(cube.vertices.tolist())
    [corner] = cube.subtract(kerf.box((1, 1, -1), (3, 3, 3)))
    meshes = [trimesh.Trimesh(hull.vertices, hull.faces) for hull in corner.convex_parts()]
    assert len(meshes) > 1 and all(mesh.is_convex for mesh in meshes)
    assert sum(mesh.volume for mesh in meshes) == approx(6, rel=0.05)
    assert len(corner.convex_parts(max_parts=1)) == 1


def test_a_shape_is_bent_to_its_place_on_a_track(arrays):
    track = kerf.Track([(0, 0, 0), (10, 0, 0)])
    shape = kerf.Shape(*arrays, point_data={"z": arrays[0][:, 2]})
    bent = shape.bend(track, 0.5, offset=(0, 1))
    assert track.length == approx(10) and track.frame_at(4).position == approx([4, 0, 0])
    assert bent.vertices[:, 0] == approx(5 + bent.point_data["z"], abs=1e-4)
    assert bent.vertices[:, 1].min() == approx(1)
    assert shape.bend(track, fit="stretch", forward="+x").volume == approx(40, rel=1e-4)
    assert shape.bend(track, matrix=np.diag([1, 1, 2, 1])).volume == approx(16, rel=1e-4)


def test_a_track_rolls_and_scales(cube):
    track = kerf.Track([(0, 0, 0), (0, 0, 10)], rolls=[90, 90], scales=[2, 2])
    assert track.frame_at(5).up == approx([-1, 0, 0])
    assert cube.bend(track).volume == approx(32, rel=1e-4)


def test_a_bent_shape_is_closed_and_can_be_cut():
    track = kerf.Track([(5, 0, 0), (0, 0, 5), (-5, 0, 0), (0, 0, -5)], closed=True, frames="upright")
    bent = kerf.box((-0.5, -0.5, 0), (0.5, 0.5, 12)).bend(track, adaptive=True)
    assert bent.to_trimesh().is_watertight and bent.volume == approx(12, rel=0.01)
    assert sum(volumes(bent.cut((0, 0.1, 0), (0, 1, 0)))) == approx(bent.volume, rel=1e-4)


def test_a_track_places_copies_and_end_pieces_and_answers_questions(cube):
    track = kerf.Track([(0, 0, 0), (0, 0, 40), (0, 0, 100)])
    assert track.distance_of_knot(1) == approx(40) and track.nearest((7, 3, 62)) == approx(62)
    run = cube.bend(track, fit="tile", copies="rigid", count=3, spacing=1, start=cube, end=cube)
    assert run.volume == approx(5 * cube.volume)


def test_a_banked_track_leans_into_its_bends():
    track = kerf.Track([(9, 0, 0), (0, 0, 9), (-9, 0, 0), (0, 0, -9)], closed=True, bank=9)
    assert track.frame_at(0).up[0] < -0.3


def test_a_swept_outline_is_a_solid_that_can_be_cut():
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    pipe = kerf.sweep(2 * square, kerf.Track([(0, 0, 0), (0, 10, 0)]), holes=[square], end=0.5)
    assert volumes(pipe.cut(origin=(0, 3, 0), normal=(0, 1, 0))) == approx([24, 36])
    with pytest.raises(ValueError, match="cross"):
        kerf.sweep([(0, 0), (2, 2), (2, 0), (0, 1)], kerf.Track([(0, 0, 0), (0, 10, 0)]))


def test_a_tight_bend_warns():
    track = kerf.Track([(1, 0, 0), (0, 0, 1), (-1, 0, 0), (0, 0, -1)], closed=True)
    with pytest.warns(RuntimeWarning, match="folds over"):
        kerf.box((-3, 0, 0), (3, 1, 2)).bend(track)


def test_a_pickled_piece_keeps_everything(arrays):
    shape = kerf.Shape(arrays[0] + FAR, arrays[1], point_data={"x": arrays[0][:, 0]})
    piece = shape.cut(FAR + 1, (1, 2, 3))[0]
    copy = pickle.loads(pickle.dumps(piece))
    assert copy.side == piece.side and sorted(copy.vertices.tolist()) == sorted(piece.vertices.tolist())
    assert copy.point_data["x"] == approx(copy.vertices[:, 0] - FAR[0], abs=1e-6)
    assert sorted(copy.source_faces) == sorted(piece.source_faces)
    assert volumes(copy.cut(FAR + 1, (1, 0, 0))) == approx(volumes(piece.cut(FAR + 1, (1, 0, 0))))


LINE = [(0, 0, 0), (0, 0, 9)]
BAD_CALLS = [
    (lambda v, f, s: kerf.Shape(v), "faces are missing"),
    (lambda v, f, s: kerf.Shape(v, []), "no faces"),
    (lambda v, f, s: kerf.Shape(v[:, :2], f), r"vertices must be \(n, 3\)"),
    (lambda v, f, s: kerf.Shape(v, [[0, 1, 2], [0, 1]]), "faces must"),
    (lambda v, f, s: kerf.Shape(v.astype(str), f), "real numbers"),
    (lambda v, f, s: kerf.Shape(v, f + 1), "index 8 is out of range"),
    (lambda v, f, s: kerf.Shape(v, f - 1), "whole"),
    (lambda v, f, s: kerf.Shape(v, f + 2**32), "whole"),
    (lambda v, f, s: kerf.Shape(v, f + 0.5), "whole"),
    (lambda v, f, s: kerf.Shape(v * np.nan, f), "not a number"),
    (lambda v, f, s: kerf.Shape(v * 0, f), "area"),
    (lambda v, f, s: kerf.Shape(v, f, uvs=v[:3, :2]), "uvs: there are 3 items for 8"),
    (lambda v, f, s: kerf.Shape(v, f, colors=v), "colors must be floats from 0 to 1"),
    (lambda v, f, s: kerf.Shape(v, f, point_data={"heat": [1, 2]}), "heat.*8 vertices"),
    (lambda v, f, s: kerf.Shape(v, f, point_data={"heat": v * np.nan}), "heat"),
    (lambda v, f, s: kerf.Shape(v, f, face_data={"part": 3}), "part.*12 faces"),
    (lambda v, f, s: s.cut((0, 0, 0), (0, 0, 0)), "normal|direction"),
    (lambda v, f, s: s.cut((0, 0), (0, 1, 0)), "origin"),
    (lambda v, f, s: s.cut((0, np.inf, 0), (0, 1, 0)), "origin.*finite"),
    (lambda v, f, s: s.cut((0, 0, 0), (0, 1, 0), keep="left"), "keep must be one of"),
    (lambda v, f, s: s.carve(LINE), "along|eye"),
    (lambda v, f, s: s.subtract(v), "tool must be a kerf.Shape"),
    (lambda v, f, s: s.subtract(s, np.eye(3)), "matrix"),
    (lambda v, f, s: s.subtract(kerf.Shape(v, f[:1])), "encloses nothing"),
    (lambda v, f, s: s.shatter(-1), "number of sites"),
    (lambda v, f, s: s.mass(0), "density"),
    (lambda v, f, s: s.convex_parts(max_error=0), "max_error"),
    (lambda v, f, s: s.bend(LINE), "track must be a kerf.Track"),
    (lambda v, f, s: s.bend(kerf.Track(LINE), up="+z"), "ax[ie]s|parallel"),
    (lambda v, f, s: s.bend(kerf.Track(LINE)).source_faces, "bent"),
    (lambda v, f, s: kerf.Track(LINE[:1]), "knots"),
    (lambda v, f, s: kerf.Track(LINE, rolls=[0]), "rolls"),
    (lambda v, f, s: kerf.ball((0, 0, 0), -1), "radius|size"),
    (lambda v, f, s: s.vertices.fill(0), "read-only"),
]


@pytest.mark.parametrize("bad_call, cause", BAD_CALLS, ids=[cause for _, cause in BAD_CALLS])
def test_bad_input_names_its_cause(arrays, cube, bad_call, cause):
    with pytest.raises(ValueError, match=cause):
        bad_call(*arrays, cube)
