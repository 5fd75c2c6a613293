#include <gtest/gtest.h>

#include <future>
#include <glm/gtc/matrix_transform.hpp>

#include "helpers/cut_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/bend.hpp"
#include "kerf/convex.hpp"
#include "kerf/shatter.hpp"
#include "kerf/solid.hpp"

namespace kerf::test {
namespace {

TEST(Threads, ShareAShapeAndGetTheSameBytes) {
    const Shape shared = prepare(joined({torus(), nested_balls({0.6, 0.3})}));
    const Shape tool = prepare(joined({cube(), moved(ball(2), {}, glm::dvec3(0.4))}));
    const Track track{true, Frames::Upright, {{{9, 0, 0}}, {{0, 3, 9}}, {{-9, 0, 0}}}};
    const auto work = [&] {
        TestRandom random(5);
        Mesh all = bend(prepare(shared.mesh()).mesh(), track).mesh;
        for (int k = 0; k < 20; ++k) {
            for (const Piece& piece : cut(shared, awkward_plane(shared, random)).pieces)
                append(all, piece.shape.mesh());
            for (const Piece& piece : carve(shared, awkward_stroke(shared, random)).pieces)
                append(all, piece.shape.mesh());
        }
        for (const Fragment& fragment : shatter(shared, random_sites(shared, 8, 1)))
            append(all, fragment.shape.mesh());
        for (const Piece& piece : split(shared, tool, glm::translate(glm::dmat4(1.0), {0.7, 0, 0})).pieces)
            append(all, piece.shape.mesh());
        append(all, unite(tool).mesh());
        append(all, make_mesh(convex_parts(shared, {0.3}).front().points, {}));
        return all;
    };
    std::array<std::future<Mesh>, 4> results;
    for (std::future<Mesh>& result : results) result = std::async(std::launch::async, work);
    const Mesh alone = work();
    EXPECT_GT(alone.triangles.size(), 10 * shared.mesh().triangles.size());
    for (std::future<Mesh>& result : results) EXPECT_TRUE(same_bytes(result.get(), alone));
}

}  // namespace
}  // namespace kerf::test
