#include "content/fruit/anatomy.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "content/fruit/fruit_model.hpp"
#include "content/fruit/lathe.hpp"
#include "kerf/measure.hpp"
#include "kerf/solid.hpp"

namespace kerf {
namespace {

constexpr float kMillimetre = 0.001F;

// A seed's skin is made as a fruit's is.
Recipe recipe_of(const SeedRecipe& seeds, const std::vector<glm::vec2>& outline) {
    Recipe recipe;
    recipe.outline = outline;
    recipe.detail = seeds.count == 1 ? glm::ivec2(36, 24) : glm::ivec2(12, 10);
    recipe.skin = seeds.skin;
    recipe.gloss = seeds.gloss;
    recipe.relief = seeds.relief;
    if (seeds.count == 1) recipe.lopsided = {0.5F, 22.0F};
    return recipe;
}

void check_hollows(std::span<const Seed> seeds, const Interior& interior) {
    Mesh hollows;
    for (const Seed& seed : seeds) append(hollows, seed.hollow());
    const auto is_outside = [&](const Vertex& vertex) {
        return interior.depths->at(vertex.position) <= 0.0F;
    };
    if (std::ranges::any_of(hollows.vertices, is_outside)) throw Error("seeds: they reach out of the fruit");
    if (mass_properties(prepare(hollows)).volume < 0.9999 * mass_properties(hollows).volume)
        throw Error("seeds: they overlap each other");
}

std::vector<Seed> ring_of_seeds(const SeedRecipe& recipe, Materials& materials) {
    const Model seed = make_skin(recipe_of(recipe, recipe.outline));
    materials.skin.push_back(seed.materials.skin.front());
    Seed first{seed.mesh};
    if (!recipe.chamber.empty()) first.chamber = make_skin(recipe_of(recipe, recipe.chamber)).mesh;
    std::vector<Seed> seeds(static_cast<std::size_t>(recipe.count), first);
    for (float turns = 0.0F; Seed & placed : seeds) {
        glm::mat4 matrix = glm::rotate(glm::mat4(1.0F), -Profile::angle(turns), {0, 1, 0});
        matrix = glm::scale(glm::translate(matrix, {kMillimetre * recipe.ring, 0, 0}),
                            {1.0F, 1.0F, 1.0F - recipe.flatness});
        transform(placed.mesh, matrix);
        if (placed.chamber) transform(*placed.chamber, matrix);
        turns += 1.0F / static_cast<float>(recipe.count);
    }
    check_hollows(seeds, *materials.cap.interior);
    return seeds;
}

// Returns the sites of a shaken close packing that lie in the wet flesh, and so not in pith or membranes.
std::vector<glm::vec3> aril_sites(const Recipe& recipe, float spacing, Interior wetness) {
    for (TextureLayer& layer : wetness.texture.layers) layer.color.srgb = glm::vec3(layer.wet);
    const float step = spacing / std::numbers::sqrt2_v<float>;
    const int reach =
        static_cast<int>(kMillimetre * Profile(recipe.outline).bounds().max_abs_coordinate() / step);
    const int side = 2 * reach + 1;
    const glm::mat3 tilt = glm::rotate(glm::mat4(1.0F), 0.7F, {1, 2, 3});
    std::vector<glm::vec3> sites;
    for (int k = 0; k < side * side * side; k += 2) {
        const glm::vec3 cell(glm::ivec3(k, k / side, k / (side * side)) % side - reach);
        const glm::vec3 site = tilt * (step * (cell + 0.45F * (hash_of(cell, 0.0F) - 0.5F)));
        const float depth = wetness.depths->at(site);
        if (depth > kMillimetre * recipe.peel.depth + 0.55F * spacing && wetness.at(site, 0.0F).srgb.r > 0.7F)
            sites.push_back(site);
    }
    return sites;
}

// An aril is a ball that is pressed flat where it meets its neighbours. So it stays in its Voronoi cell.
Mesh make_aril(Mesh ball, const glm::vec3& site, std::span<const glm::vec3> sites, float spacing) {
    constexpr float kShareOfCell = 0.93F;
    std::vector<glm::vec3> neighbours;
    for (const glm::vec3& other : sites) {
        if (other != site && glm::distance(other, site) < 1.3F * spacing) neighbours.push_back(other - site);
    }
    for (Vertex& vertex : ball.vertices) {
        float radius = 0.56F * spacing;
        for (const glm::vec3& other : neighbours) {
            const float toward = glm::dot(vertex.position, other);
            if (toward > 0.0F)
                radius = std::min(radius, kShareOfCell * 0.5F * glm::dot(other, other) / toward);
        }
        vertex.position = site + radius * vertex.position;
    }
    return ball;
}

std::vector<Seed> arils(const Recipe& recipe, const SeedRecipe& seeds, Materials& materials) {
    const float spacing = kMillimetre * seeds.spacing;
    const std::vector<glm::vec3> sites = aril_sites(recipe, spacing, *materials.cap.interior);
    const Shape ball = ball_tool(glm::dvec3(0.0), 1.0, 10);
    const SolidTexture skin{seeds.skin};
    materials.skin.push_back({"", glm::vec3(1.0F), {}, seeds.gloss});
    std::vector<Seed> made;
    for (const glm::vec3& site : sites) {
        for (Vertex& vertex :
             made.emplace_back(Seed{make_aril(ball.mesh(), site, sites, spacing)}).mesh.vertices)
            vertex.color =
                to_bytes({sample_solid(skin, vertex.position / kMillimetre, 0.0F, 1.0F).srgb, 1.0F});
    }
    return made;
}

// This inverts the formula by which spokes() in solid_texture.glsl places its walls.
std::vector<float> membranes_of(const TextureLayer& spokes) {
    std::vector<float> angles;
    for (int k = 0; k < static_cast<int>(spokes.count); ++k) {
        const float even =
            Profile::angle((static_cast<float>(k) - glm::fract(0.1F * spokes.seed)) / spokes.count);
        float& angle = angles.emplace_back(even);
        for (int round = 0; round < 8; ++round)
            angle = even - 0.1F * spokes.jitter * std::sin(3.0F * angle + 1.0F);
    }
    return angles;
}

}  // namespace

Anatomy make_anatomy(const Recipe& recipe, Materials& materials) {
    Anatomy anatomy;
    anatomy.skin_depth = kMillimetre * recipe.peel.depth;
    anatomy.peels_in_strips = recipe.peel.strips;
    anatomy.softness = recipe.softness;
    anatomy.has_bracts = recipe.has_bracts();
    anatomy.water = recipe.water;
    if (recipe.peel.segments)
        anatomy.membranes =
            membranes_of(*std::ranges::find(recipe.flesh, Pattern::Spokes, &TextureLayer::pattern));
    if (recipe.water > 0.0F) {
        const auto [low, high] = Profile(recipe.cavity).bounds();
        anatomy.cavity = {kMillimetre * glm::vec3(-high.x, low.y, -high.x),
                          kMillimetre * glm::vec3(high, high.x)};
    }
    if (!recipe.seeds) return anatomy;
    anatomy.are_seeds_eaten = recipe.seeds->spacing > 0.0F;
    anatomy.seeds = anatomy.are_seeds_eaten ? arils(recipe, *recipe.seeds, materials)
                                            : ring_of_seeds(*recipe.seeds, materials);
    materials.skin.back().name = "seed";
    materials.skin.back().translucency = recipe.seeds->translucency;
    for (Seed& seed : anatomy.seeds) {
        for (Triangle& triangle : seed.mesh.triangles)
            triangle = {triangle.corners, static_cast<std::uint16_t>(materials.skin.size() - 1)};
    }
    return anatomy;
}

}  // namespace kerf
