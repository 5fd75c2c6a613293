#include <glm/gtc/matrix_transform.hpp>

#include <numeric>
#include "app/session/session.hpp"
#include "app/window/sound.hpp"
#include "app/window/window.hpp"
#include "content/materials/bake_caps.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/temp_folder.hpp"
#include "io/json/track_file.hpp"
#include "kerf/solid.hpp"
#include "library/bend/bend_plan.hpp"
#include "render/gl/renderer.hpp"

namespace kerf::test {
namespace {

constexpr glm::ivec2 kSize(160, 160);

struct Render : ::testing::Test {
    Window window{kSize, Display::None};
    Renderer renderer{built_assets().data() / "shaders", false};
};

// Runs the real vertex shader, and reads back what it computed.
std::vector<std::array<glm::vec3, 2>> bend_on_gpu(ShaderCache& programs, const Mesh& straight_mesh,
                                                  const Path& path, const glm::dvec3& shift) {
    const ShaderProgram program(programs.mesh_vertex_source(true), programs.source("", {"flat.frag"}),
                                {"v_world", "v_normal"});
    program.use();
    program.set("u_model_to_world", glm::mat4(1.0F));
    program.set("u_normal_to_world", glm::mat3(1.0F));
    const GpuPath samples(path);
    samples.use(program, shift);
    const GpuMesh mesh(straight_mesh);
    std::vector<std::array<glm::vec3, 2>> corners(3 * straight_mesh.triangles.size());
    const Buffer buffer;
    fill_buffer<std::array<glm::vec3, 2>>(GL_TRANSFORM_FEEDBACK_BUFFER, buffer, corners);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer.name());
    glBeginTransformFeedback(GL_TRIANGLES);
    mesh.draw_all();
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                       static_cast<GLsizeiptr>(std::span(corners).size_bytes()), corners.data());
    return corners;
}

TEST_F(Render, TheShaderBendsAsTheCpuDoes) {
    const Mesh mesh = prepare(moved(ball(2), glm::dvec3(0.0), {0.04, 0.03, 0.6})).mesh();
    for (const std::string& name : built_assets().names("tracks")) {
        for (const bool closed : {true, false}) {
            Track track = read_track(built_assets().resolve("tracks", name));
            track.closed = closed;
            track.knots[2].roll = 70.0;
            const BendOptions options{.t = 0.95, .offset = {0.02, 0.01}};
            const Path path(track);
            const auto corners = bend_on_gpu(renderer.passes().programs(),
                                             to_track_space_mesh(mesh, track, options, path.smooth_step()),
                                             path, shift_of(path, options));
            const Mesh bent = bend(mesh, track, options).mesh;
            const std::vector<Index> indices = index_array(bent);
            ASSERT_EQ(corners.size(), indices.size());
            for (std::size_t k = 0; k < indices.size(); ++k) {
                ASSERT_LT(glm::distance(corners[k][0], bent.vertices[indices[k]].position), 1e-5F)
                    << name;  // The tracks are over 1 m wide.
                ASSERT_LT(glm::distance(corners[k][1], bent.vertices[indices[k]].normal), 1e-3F) << name;
            }
        }
    }
}

TEST_F(Render, TheShaderScalesAndMitresAsTheCpuDoes) {
    Track track = read_track(built_assets().resolve("tracks", "hill"));
    track.knots[1].scale = 2.0;
    track.knots[2].in = track.knots[2].out = glm::dvec3(0.0);
    const Mesh ball_mesh = prepare(moved(ball(2), glm::dvec3(0.0), {0.04, 0.03, 0.6})).mesh();
    const Path path(track, bounds_of(ball_mesh));
    ASSERT_EQ(path.corners().size(), 1U);
    Mesh mesh = to_track_space_mesh(ball_mesh, track, {.fit = Fit::Stretch}, path.smooth_step());
    const auto corners = bend_on_gpu(renderer.passes().programs(), mesh, path, glm::dvec3(0.0));
    path.bend(mesh.vertices, glm::dvec3(0.0));
    const std::vector<Index> indices = index_array(mesh);
    ASSERT_EQ(corners.size(), indices.size());
    for (std::size_t k = 0; k < indices.size(); ++k)
        ASSERT_LT(glm::distance(corners[k][0], mesh.vertices[indices[k]].position), 1e-5F);
}

// Each face is put in the same place, seen from straight in front and lit the same.
TEST_F(Render, BothFacesOfACutShowTheSameFlesh) {
    for (const std::string& name : built_assets().names("fruit")) {
        const ModelAssetPtr asset = load_model_asset(name, built_assets());
        std::vector<Image> faces;
        for (const Piece& piece : cut(asset->shape, {{0, 0, 1}, 0.003}).pieces) {
            Model face{piece.shape.mesh(), asset->materials, {}};
            std::erase_if(face.mesh.triangles,
                          [](const Triangle& triangle) { return triangle.material != kCapMaterial; });
            for (Vertex& vertex : face.mesh.vertices) vertex.normal = {0, 0, 1};
            for (Triangle& triangle : face.mesh.triangles)
                std::swap(triangle.corners[0], triangle.corners[piece.above ? 1 : 0]);
            DrawList draw_list;
            draw_list.camera = Camera{{}, 0.0, 0.0}.framing(
                glm::dvec3(0.0), static_cast<double>(bounds_of(asset->shape.mesh()).max_abs_coordinate()),
                0.95);
            draw_list.items = {draw_item_of(std::move(face))};

            renderer.draw(draw_list, kSize, Destination::Picture);
            faces.push_back(renderer.picture());
        }
        int differing = 0;
        std::set<int> shades;
        for (std::size_t p = 0; p < faces.front().pixels.size(); ++p) {
            differing +=
                glm::distance(glm::vec4(faces.front().pixels[p]), glm::vec4(faces.back().pixels[p])) > 4.0F
                    ? 1
                    : 0;
            shades.insert(faces.front().pixels[p].g);
        }
        EXPECT_LT(differing, 26) << name;
        EXPECT_GT(shades.size(), 40U) << name;
    }
}

TEST_F(Render, MovingTUploadsNothingAndResetsLeaveNothing) {
    Session session(built_assets());
    session.apply(command::OpenScene{"workshop"});
    renderer.draw(session.page(1.0).draw_list, kSize, Destination::Picture);
    session.apply(command::SetT{0.4});
    EXPECT_FALSE(renderer.passes().upload(session.page(1.0).draw_list));
    std::vector<std::size_t> counts;
    for (int round = 0; round < 4; ++round) {
        for (const double y : {0.0, 0.02, -0.02}) session.apply(command::Swipe{{{-1, y}, {1, -y}}});
        renderer.draw(session.page(1.0).draw_list, kSize, Destination::Picture);
        ASSERT_GT(session.scene().cuts, 0);
        session.apply(command::Reset{});
        renderer.draw(session.page(1.0).draw_list, kSize, Destination::Picture);
        counts.push_back(renderer.passes().upload_count());
    }
    EXPECT_THAT(counts, ::testing::Each(counts.front()));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(Flesh, TheRindFollowsTheRealShape) {
    const ModelAssetPtr banana = load_model_asset("banana", built_assets());
    const DistanceField& depths = *banana->materials.cap.interior->depths;
    double sum = 0.0;
    for (const Vertex& vertex : banana->shape.mesh().vertices)
        sum += static_cast<double>(std::abs(depths.at(vertex.position)));
    EXPECT_LT(sum / static_cast<double>(banana->shape.mesh().vertices.size()), 0.0003);
    EXPECT_NEAR(depths.at({0, 0, 0}), 0.017, 0.002);
    EXPECT_LT(depths.at({0.04, 0, 0}), -0.015);
}

void expect_flesh_baked_in(const ModelAssetPtr& melon, const Shape& piece) {
    const Model baked = bake_caps({piece.mesh(), melon->materials, {}});
    const Image& image = *baked.materials.cap.texture.image;
    std::vector<float> errors;
    for (const auto& [corners, material, flags] : baked.mesh.triangles) {
        if (material != kCapMaterial) continue;
        const Vertex middle =
            interpolate(interpolate(baked.mesh.vertices[corners[0]], baked.mesh.vertices[corners[1]], 0.5),
                        baked.mesh.vertices[corners[2]], 0.3);
        const glm::ivec2 pixel = middle.uv * static_cast<float>(image.width);
        errors.push_back(glm::distance(glm::vec3(image.at(pixel.x, pixel.y)) / 255.0F,
                                       melon->materials.cap.interior->at(middle.position, 0.0005F).srgb));
    }
    std::ranges::sort(errors);
    EXPECT_LT(errors.at(errors.size() * 9 / 10), 0.15F);
}

TEST(Flesh, AnExportedCapHasItsFleshBakedInWhetherFlatOrCurved) {
    const ModelAssetPtr melon = load_model_asset("watermelon", built_assets());
    expect_flesh_baked_in(melon, checked_cuts(melon->shape, {{{0, 1, 0}, 0.01}, {{1, 0, 1}, 0.0}}).front());
    const glm::dvec3 top = bounds_of(melon->shape.mesh()).high * glm::vec3(0, 1, 0);
    expect_flesh_baked_in(melon, intersect(melon->shape, ball_tool(top, 0.03)).pieces.at(0).shape);
}

double loudness_of(const std::vector<float>& samples) {
    return std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
}

// A higher sound changes its sign more often.
int crossings_of(const std::vector<float>& samples) {
    int count = 0;
    for (std::size_t k = 1; k < samples.size(); ++k) count += samples[k - 1] * samples[k] < 0.0F ? 1 : 0;
    return count;
}

TEST(Sound, EachIsShortAudibleAndWithoutClicks) {
    using Kind = SceneEvent::Kind;
    for (const Kind kind : {Kind::Cut, Kind::Hit, Kind::Miss, Kind::Bomb, Kind::Weighed, Kind::RoundOver}) {
        const std::vector<float> samples = sound_of({kind, 1, {}, 3, 0.01, 1.0, 1000.0}, 2.0);
        EXPECT_LT(samples.size(), std::size_t{kSampleRate * 3 / 2});
        EXPECT_THAT(std::ranges::max(samples), ::testing::AllOf(::testing::Gt(0.1F), ::testing::Lt(1.0F)));
        EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.001F);
    }
}

TEST(Sound, VariesWithTheFruitAndTheSpeed) {
    const SceneEvent melon{.radius = 0.15, .wetness = 0.9, .density = 960.0};
    const SceneEvent doughnut{.radius = 0.05, .wetness = 0.0, .density = 380.0};
    EXPECT_GT(crossings_of(sound_of(doughnut, 1.0)), 1.3 * crossings_of(sound_of(melon, 1.0)));
    EXPECT_GT(loudness_of(sound_of(melon, 4.0)), 1.5 * loudness_of(sound_of(melon, 0.2)));
}

}  // namespace
}  // namespace kerf::test
