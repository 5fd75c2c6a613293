// Cuts the hand off a bent arm. The arm is in a game's own vertex format, and both pieces can go on
// animating.
#include <algorithm>
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>
#include <kerf/cut.hpp>
#include <kerf/measure.hpp>
#include <kerf/skin.hpp>

namespace {

struct GameVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    glm::vec2 uv{0.0F};
    glm::u8vec4 joints{0};
    glm::vec4 weights{0.0F};
};

struct GameMesh {
    std::vector<GameVertex> vertices;
    std::vector<std::uint32_t> indices;
};

// The arm is a square tube from y = 0 to 4, with its elbow half way up. prepare() will close its ends.
GameMesh make_arm() {
    const std::array<glm::vec2, 4> square{
        {{-0.25F, -0.25F}, {-0.25F, 0.25F}, {0.25F, 0.25F}, {0.25F, -0.25F}}};
    GameMesh arm;
    for (std::uint32_t v = 0; v < 20; ++v) {
        const std::uint32_t ring = v / 4;
        const auto y = static_cast<float>(ring);
        const float forearm = std::clamp((y - 1.0F) / 2.0F, 0.0F, 1.0F);
        arm.vertices.push_back({.position = {square[v % 4].x, y, square[v % 4].y},
                                .joints = {0, 1, 0, 0},
                                .weights = {1.0F - forearm, forearm, 0.0F, 0.0F}});
        const std::uint32_t next = 4 * ring + (v + 1) % 4;
        if (ring < 4) arm.indices.insert(arm.indices.end(), {v, next, next + 4, v, next + 4, v + 4});
    }
    return arm;
}

kerf::Shape to_shape(const GameMesh& game) {
    kerf::Mesh mesh;
    kerf::Channel skin{"skin", kerf::ChannelKind::Joints, 8, {}};
    for (const auto& [position, normal, uv, joints, weights] : game.vertices) {
        mesh.vertices.push_back({position, normal, uv});
        for (const glm::vec4& four : {glm::vec4(joints), weights})
            skin.values.insert(skin.values.end(), {four.x, four.y, four.z, four.w});
    }
    for (std::size_t i = 0; i < game.indices.size(); i += 3)
        mesh.triangles.push_back({{game.indices[i], game.indices[i + 1], game.indices[i + 2]}});
    return kerf::prepare(std::move(mesh), {std::move(skin)});
}

GameMesh from_shape(const kerf::Shape& shape) {
    GameMesh game{{}, kerf::index_array(shape.mesh())};
    for (const kerf::Vertex& vertex : shape.mesh().vertices) {
        const auto skin = std::span(shape.channels()[0].values).subspan(8 * game.vertices.size(), 8);
        game.vertices.push_back({vertex.position,
                                 vertex.normal,
                                 vertex.uv,
                                 glm::vec4(skin[0], skin[1], skin[2], skin[3]),
                                 {skin[4], skin[5], skin[6], skin[7]}});
    }
    return game;
}

}  // namespace

int main() {
    const kerf::Shape arm = to_shape(make_arm());  // Once per model.

    // The elbow is bent by a right angle, so the forearm points along x.
    const glm::mat4 to_elbow = glm::translate(glm::mat4(1.0F), {0, 2, 0});
    const std::array joints{glm::mat4(1.0F),
                            glm::rotate(to_elbow, glm::radians(-90.0F), {0, 0, 1}) * glm::inverse(to_elbow)};

    for (const kerf::Piece& piece : kerf::cut(kerf::pose(arm, joints), {{1, 0, 0}, 1.5}).pieces) {
        const kerf::Shape unposed = kerf::unpose(piece.shape, joints);  // Keep this, to cut the piece again.
        const GameMesh game = from_shape(unposed);  // Draw this with the arm's own shader.
        const auto [low, high] =
            std::ranges::minmax(game.vertices, {}, [](const GameVertex& v) { return v.position.y; });
        std::printf("y from %.2f to %.2f in the bind pose, volume %.3f\n", low.position.y, high.position.y,
                    kerf::mass_properties(unposed).volume);
    }
}
