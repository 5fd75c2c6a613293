// Uses the library as the manual and the headers of the last release showed, and checks what comes out.
#include <cmath>
#include <cstdio>
#include <kerf/bend.hpp>
#include <kerf/cut.hpp>
#include <kerf/measure.hpp>
#include <kerf/mesh.hpp>
#include <kerf/shape.hpp>
#include <type_traits>

namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

bool near(double a, double b) {
    return std::abs(a - b) < 1e-5;
}

kerf::Mesh tetrahedron() {
    const std::vector<glm::vec3> positions{{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}};
    const std::vector<std::uint32_t> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const std::vector<glm::vec3> normals(4, {0, 1, 0});
    const std::vector<glm::vec2> uvs(4, {0.5F, 0.25F});
    const kerf::Mesh full = kerf::make_mesh(positions, indices, normals, uvs);
    require(full.vertices[3].uv == uvs[3] && full.vertices[3].normal == normals[3], "make_mesh");
    require(kerf::index_array(full) == indices, "index_array");
    return kerf::make_mesh(positions, indices);
}

void check_preparing() {
    kerf::Mesh cup = tetrahedron();
    cup.triangles.pop_back();
    require(kerf::count_edges(cup).open == 3, "count_edges");
    kerf::Repairs repairs;
    const kerf::Shape shape = kerf::prepare(cup, {}, {}, &repairs);
    require(repairs.filled_holes == 1 && kerf::describe(repairs).at(0) == "filled 1 hole", "describe");
    require(shape.tolerance() > 0.0 && shape.tolerance() < 1e-5, "tolerance");
    const kerf::MassProperties mass = kerf::mass_properties(shape.mesh());
    require(near(mass.volume, 36.0) && near(mass.centre.x, 1.5) && near(mass.inertia[0][0], 97.2),
            "mass_properties");
    try {
        static_cast<void>(kerf::prepare({}));
    } catch (const kerf::Error&) {
        static_assert(std::is_base_of_v<std::runtime_error, kerf::Error>);
        return;
    }
    require(false, "prepare accepts an empty mesh");
}

void check_cutting() {
    const kerf::Shape shape = kerf::prepare(tetrahedron());
    const kerf::CutResult result = kerf::cut(shape, {{0, 1, 0}, 3.0});
    const std::vector<kerf::Piece>& pieces = result.pieces;
    require(result.outcome == kerf::Outcome::Cut && pieces.size() == 2 && pieces[0].above, "cut");
    require(result.outlines.size() == 1 && result.outlines[0].points.size() == 3, "the outline");
    require(near(kerf::mass_properties(pieces[0].shape.mesh()).volume, 4.5), "the volume of a piece");
    require(kerf::submeshes(pieces[0].shape.mesh()).back().material == kerf::kCapMaterial,
            "the cap's material");
    require(kerf::cut(shape, {{0, 1, 0}, 3.0}, {.keep = kerf::PlaneSide::Below}).pieces.size() == 1, "keep");
    require(kerf::cut(shape, {}).outcome == kerf::Outcome::Missed, "a miss");
    require(kerf::to_model_space({{0, 1, 0}, 3.0}, glm::dmat4(2.0)).normal.y == 2.0, "to_model_space");
}

void check_bending() {
    const kerf::Track track{false, kerf::Frames::Upright, {{{0, 0, 0}}, {{0, 0, 12}}}};
    require(track != kerf::Track{} && track.knots[0] == kerf::Knot{}, "comparing tracks");
    require(near(kerf::mass_properties(kerf::bend(tetrahedron(), track).mesh).volume, 36.0), "bend");
    const kerf::BendResult stretched = kerf::bend(tetrahedron(), track, {.fit = kerf::Fit::Stretch});
    require(!stretched.too_tight && near(kerf::mass_properties(stretched.mesh).volume, 72.0),
            "bend with options");
}

}  // namespace

int main() {
    try {
        check_preparing();
        check_cutting();
        check_bending();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "a released program is broken: %s\n", error.what());
        return 1;
    }
}
