"""Tests that meshes of trimesh and PyVista go in and come out with their data."""

import numpy as np
import pytest
import pyvista
import trimesh
from pytest import approx

import kerf

PLANE = {"origin": (0.1, 0.1, 0.1), "normal": (1, 2, 3)}


def first_piece(mesh):
    return kerf.Shape(mesh).cut(**PLANE)[0]


def test_trimesh_calls_pieces_watertight_without_merging():
    ring = trimesh.creation.torus(2, 0.5)
    shape = kerf.Shape(ring)
    for pieces in shape.cut(**PLANE), shape.shatter(8), shape.split(kerf.ball((2, 0, 0), 1)):
        meshes = [piece.to_trimesh() for piece in pieces]
        assert len(meshes) > 1 and all(mesh.is_volume for mesh in meshes)
        assert sum(mesh.volume for mesh in meshes) == approx(ring.volume, rel=1e-5)


def test_trimesh_keeps_vertex_colours_and_attributes():
    mesh = trimesh.creation.icosphere()
    mesh.visual.vertex_colors = np.rint(127 + 127 * mesh.vertices).astype(np.uint8)
    mesh.vertex_attributes.update(height=mesh.vertices[:, 2], note="This is no array.")
    mesh.face_attributes["number"] = np.arange(len(mesh.faces)) + 1
    piece = first_piece(mesh)
    cut = piece.to_trimesh()
    assert cut.visual.vertex_colors[:, :3] == approx(127 + 127 * np.array(cut.vertices), abs=1.5)
    assert cut.vertex_attributes["height"] == approx(np.array(cut.vertices[:, 2]), abs=1e-6)
    assert (cut.face_attributes["number"] == piece.source_faces + 1).all()


def test_trimesh_keeps_face_colours_and_caps_are_opaque():
    mesh = trimesh.creation.box()
    mesh.visual.face_colors = (255, 0, 0, 255)
    piece = first_piece(mesh)
    colors = piece.to_trimesh().visual.face_colors
    assert (colors[piece.cut_numbers == 0] == (255, 0, 0, 255)).all()
    assert (colors[piece.cut_numbers == 1] == (102, 102, 102, 255)).all()


def test_trimesh_keeps_a_texture_and_its_seams():
    mesh = trimesh.creation.box()
    mesh.unmerge_vertices()
    tiles = np.repeat(np.arange(12), 3)
    material = trimesh.visual.material.PBRMaterial(name="crate")
    mesh.visual = trimesh.visual.TextureVisuals(np.column_stack([tiles, tiles]) / 12, material)
    piece = first_piece(mesh)
    seamed, old = piece.to_trimesh(welded=False), piece.source_faces >= 0
    assert piece.to_trimesh().is_watertight and seamed.visual.material.name == "crate"
    for corner in range(3):
        assert seamed.visual.uv[seamed.faces[old, corner], 0] * 12 == approx(piece.source_faces[old])


def test_a_scene_of_trimesh_is_placed_by_its_nodes():
    scene, moved = trimesh.Scene(), trimesh.transformations.translation_matrix((5, 0, 0))
    scene.add_geometry(trimesh.creation.box(), transform=moved)
    assert kerf.Shape(scene).mass().centre == approx([5, 0, 0])


def test_pyvista_keeps_point_data_uvs_and_what_is_active():
    mesh = pyvista.Sphere()
    mesh.active_texture_coordinates = mesh.points[:, :2] + 0.5
    mesh.point_data["rgb"] = np.rint(127 + 200 * mesh.points).astype(np.uint8)
    mesh.point_data["height"] = mesh.points[:, 2].astype(float)
    mesh.point_data["names"] = ["point"] * mesh.n_points
    mesh.set_active_scalars("height")
    cut = first_piece(mesh).to_pyvista()
    points = np.array(cut.points)
    assert cut.n_open_edges == 0 and cut.is_manifold and cut.active_scalars_name == "height"
    assert np.array(cut["height"]) == approx(points[:, 2], abs=1e-6)
    assert np.array(cut.active_texture_coordinates) == approx(points[:, :2] + 0.5, abs=1e-6)
    assert cut["rgb"].dtype == np.uint8 and np.array(cut["rgb"]) == approx(127 + 200 * points, abs=1.5)
    assert np.array(cut.point_data.active_normals) == approx(2 * points, abs=0.02)


def test_unwelded_caps_have_flat_normals_in_pyvista():
    [piece] = kerf.Shape(pyvista.Sphere()).cut((0, 0, 0.1), (0, 0, 1), keep="below")
    cut = piece.to_pyvista(welded=False)
    normals = np.array(cut.point_data.active_normals)[cut.regular_faces[piece.cut_numbers == 1]]
    assert len(normals) > 0 and normals[..., 2] == approx(1)


def test_concave_polygons_of_pyvista_keep_their_cell_data():
    outline = [(2, 1, 0), (1, 1, 0), (1, 2, 0), (0, 2, 0), (0, 0, 0), (2, 0, 0)]
    prism = pyvista.PolyData(np.array(outline, float), [6, *range(6)]).extrude((0, 0, 1), capping=True)
    prism.cell_data["cell"] = np.arange(prism.n_cells) + 1
    shape = kerf.Shape(prism)
    assert shape.volume == approx(3) and set(shape.source_faces) == set(range(prism.n_cells))
    assert (shape.to_pyvista().cell_data["cell"] == shape.source_faces + 1).all()
    assert prism.array_names == ["cell"]


def test_a_grid_of_pyvista_gives_its_surface():
    grid = pyvista.ImageData(dimensions=(3, 4, 5))
    grid.point_data["x"] = grid.points[:, 0]
    shape = kerf.Shape(grid)
    assert shape.volume == approx(24) and list(shape.point_data) == ["x"]
    assert shape.point_data["x"] == approx(shape.vertices[:, 0])


def test_blocks_of_pyvista_make_one_shape():
    blocks = pyvista.MultiBlock([pyvista.Cube(), pyvista.MultiBlock(), None, pyvista.Cube(center=(3, 0, 0))])
    assert kerf.Shape(blocks).volume == approx(2)


def test_colours_pass_from_trimesh_to_pyvista():
    mesh = trimesh.creation.box()
    mesh.visual.vertex_colors = (10, 20, 30, 255)
    assert (first_piece(mesh).to_pyvista()["RGBA"] == (10, 20, 30, 255)).all()


@pytest.mark.parametrize("empty", [trimesh.Trimesh, pyvista.PolyData, pyvista.Line, pyvista.MultiBlock])
def test_a_mesh_without_faces_is_refused(empty):
    with pytest.raises(ValueError, match="there are no"):
        kerf.Shape(empty())
