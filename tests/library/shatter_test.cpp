#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "helpers/error_of.hpp"
#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

TEST(Shatter, AGridOfSitesDicesACube) {
    std::vector<glm::dvec3> sites;
    sites.reserve(28);
    for (int k = 0; k < 28; ++k) sites.push_back((glm::dvec3(glm::ivec3(k, k / 3, k / 9) % 3) + 0.5) / 3.0);
    const std::vector<Shape> pieces = checked_shatter(prepare(cube()), sites);
    ASSERT_EQ(pieces.size(), 27U);
    for (const Shape& piece : pieces) {
        EXPECT_NEAR(volume_of(piece), 1.0 / 27.0, 1e-6);
        EXPECT_EQ(piece.cut_count(), 1U);
    }
}

TEST(Shatter, OneCellCanHoldSeveralFragments) {
    const Shape fork = prepare(extruded_bitmap({"#.#", "#.#", "###"}));
    EXPECT_EQ(checked_shatter(fork, {{1.5, 0, 0.5}, {1.5, 4, 0.5}}).size(), 3U);
    EXPECT_EQ(checked_shatter(fork, {{1.5, 0, 0.5}, {100, 0, 0}}).size(), 1U);
}

TEST(Shatter, RandomSitesLieInsideAndFollowTheirSeed) {
    const Shape shell = prepare(nested_balls({1.0, 0.9}, 4));
    const std::vector<glm::dvec3> sites = random_sites(shell, 60, 5);
    for (const glm::dvec3& site : sites) EXPECT_NEAR(glm::length(site), 0.95, 0.055);
    EXPECT_EQ(random_sites(shell, 60, 5), sites);
    EXPECT_NE(random_sites(shell, 60, 6), sites);
    EXPECT_GE(checked_shatter(shell, sites).size(), 60U);
}

TEST(Shatter, RandomSitesAvoidTheAirBehindAFilm) {
    const Shape two = prepare(joined({cube(), moved(cube(), {-4, 0, 0})}));
    std::vector<glm::vec3> positions;
    for (const Vertex& vertex : two.mesh().vertices) {
        positions.push_back(vertex.position);
        if (positions.back().x < 0.0F) positions.back().x = -4.0F;
    }
    for (const glm::dvec3& site : random_sites(two.with_positions(positions), 40, 1)) EXPECT_GE(site.x, 0.0);
}

TEST(Shatter, AnImpactCrowdsTheSites) {
    const auto count_close = [](const std::vector<glm::dvec3>& sites) {
        return std::ranges::count_if(sites, [](const glm::dvec3& site) { return glm::length(site) < 0.5; });
    };
    EXPECT_LT(count_close(random_sites(prepare(cube()), 100, 1)), 20);
    EXPECT_GT(count_close(random_sites(prepare(cube()), 100, 1, glm::dvec3(0.0))), 40);
}

TEST(Shatter, BadSitesAreNamed) {
    const Shape shape = prepare(cube());
    EXPECT_THAT(error_of([&] { return shatter(shape, {}); }), HasSubstr("not 0"));
    EXPECT_THAT(error_of([&] {
                    return checked_shatter(shape, {{0, 0, 0}, {0, NAN, 0}});
                }),
                HasSubstr("site 1"));
    EXPECT_THAT(error_of([&] { return random_sites(shape, kMaxSites + 1, 0); }), HasSubstr("10001"));
}

}  // namespace
}  // namespace kerf::test
