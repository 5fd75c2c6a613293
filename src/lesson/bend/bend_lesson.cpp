#include "lesson/bend/bend_lesson.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include "lesson/bend/track_overlay.hpp"
#include "lesson/bend/wrong_paths.hpp"
#include "library/bend/track_space.hpp"
#include "render/draw_list/draw_list_builder.hpp"

namespace kerf {
namespace {

// Measures a path at 200 equal steps: the shortest and longest step, and the sharpest turn of up.
struct Evenness {
    BoxOf<glm::dvec2> steps;  // Here x is a step's length, and y is its turn in degrees.

    explicit Evenness(const Path& path) {
        constexpr int kSteps = 200;
        for (int k = 0; k < kSteps; ++k) {
            const Frame a = path.frame_at(path.length() * k / kSteps);
            const Frame b = path.frame_at(path.length() * (k + 1) / kSteps);
            steps.add({glm::distance(a.position, b.position),
                       glm::degrees(std::acos(std::clamp(glm::dot(a.up, b.up), -1.0, 1.0)))});
        }
    }
};

}  // namespace

BendLesson::BendLesson(const Rail& rail)
    : straight_mesh_(rail.straight_mesh()), bounds_(bounds_of(*rail.path())) {
    Track plain = rail.track();
    plain.frames = Frames::MinimalTwist;
    const auto right = std::make_shared<const Path>(plain);
    const Mesh& source = rail.asset()->shape.mesh();
    BendOptions options = rail.options();
    options.fit = Fit::Tile;
    const auto tiled = std::make_shared<const Mesh>(
        to_track_space_mesh(source, plain, options, right->smooth_step(), kMaxLiveTriangles));
    const auto on = [&](const Path& path, const std::shared_ptr<const Mesh>& mesh) {
        DrawItem item = draw_item_of(rail);
        item.mesh = mesh;
        item.path = std::make_shared<const Path>(path);
        item.shift = glm::vec3(0.0F);
        item.two_sided = true;
        return item;
    };
    spacings_ = {{"Raw parameter", on(by_raw_parameter(plain, *right), tiled)},
                 {"Arc length", on(*right, tiled)}};
    frames_ = {{"Fixed up", on(with_fixed_up(*right), tiled)},
               {"Frenet", on(with_frenet_frames(*right), tiled)},
               {"Minimal twist", on(*right, tiled)}};
    meshes_ = {{"Coarse", on(*right, std::make_shared<const Mesh>(to_track_space_mesh(
                                         source, plain, options, right->length(), kMaxLiveTriangles)))},
               {"Subdivided", on(*right, tiled)}};
}

void BendLesson::show_side_by_side(const std::vector<Variant>& variants, std::size_t step, Page& page) const {
    // The variants stand one above another, since a track is wider than it is tall.
    const glm::dmat3 axes = page.draw_list.camera.axes();
    const auto radius = static_cast<double>(max_component(bounds_.size())) / 2.0;
    const double scale = variants.size() == 2 ? 0.72 : 0.5;
    for (std::size_t k = 0; k < variants.size(); ++k) {
        const double row = static_cast<double>(variants.size() - 1) / 2.0 - static_cast<double>(k);
        const glm::dvec3 centre =
            glm::dvec3(bounds_.centre()) + axes[1] * (1.35 * row * scale + 0.15) * radius;
        const glm::dmat4 to_world =
            glm::translate(glm::scale(glm::translate(glm::dmat4(1.0), centre), glm::dvec3(scale)),
                           -glm::dvec3(bounds_.centre()));
        page.draw_list.items.emplace_back(variants[k].item).model_to_world = to_world;
        page.overlay.labels.push_back(
            {centre + scale * radius * (0.35 * axes[1] - 1.3 * axes[0]), variants[k].name});
        const Path& path = *variants[k].item.path;
        if (step == 2) overlay_frames(path, to_world, 120, false, page.overlay);
        for (int dot = 0; step == 1 && dot < 80; ++dot) {
            page.overlay.dots.push_back(
                {to_world * glm::dvec4(path.frame_at(path.length() * dot / 80).position, 1.0),
                 palette::kYellow, 3.0F});
        }
    }
}

void BendLesson::show_vertex(double progress, const Rail& rail, Page& page) const {
    const Path& path = *rail.path();
    page.draw_list.items.push_back(draw_item_of(rail));
    overlay_curve(path, glm::dmat4(1.0), palette::faint(palette::kWhite, 0.5F), page.overlay);
    // The straight mesh lies inside the track, along x.
    const Box& box = rail.straight_bounds();
    const glm::dvec3 middle(bounds_.centre().x, bounds_.low.y, bounds_.centre().z);
    const double shrink =
        std::min(1.0, 0.7 * static_cast<double>(max_component(bounds_.size()) / box.size().z));
    const glm::dmat4 turned =
        glm::rotate(glm::translate(glm::dmat4(1.0), middle), glm::radians(90.0), {0, 1, 0});
    const glm::dmat4 straight =
        glm::translate(glm::scale(turned, glm::dvec3(shrink)), {0.0F, 0.0F, -box.centre().z});
    page.draw_list.items.push_back({straight_mesh_, page.draw_list.items[0].materials, straight});

    const glm::vec3 wanted(box.high.x, box.high.y, glm::mix(box.low.z, box.high.z, 0.8F));
    const glm::dvec3 vertex = std::ranges::min(straight_mesh_->vertices, {}, [&](const Vertex& v) {
                                  return glm::distance(v.position, wanted);
                              }).position;
    const glm::dvec3 at = vertex + rail.shift();
    const auto on_straight = [&](const glm::dvec3& point) {
        return glm::dvec3(straight * glm::dvec4(point, 1.0));
    };
    Overlay& overlay = page.overlay;
    overlay.point(on_straight(vertex), palette::kPurple, "the vertex");
    overlay.lines.push_back({on_straight({0, 0, 0}),
                             on_straight({0.0, 0.0, vertex.z * phase(progress, 0.0, 0.2)}), palette::kYellow,
                             4.0F});
    const double travelled = at.z * phase(progress, 0.2, 0.45);
    for (int k = 0; k < 100; ++k) {
        const glm::vec4 color = travelled * k / 100 < rail.shift().z ? palette::kWhite : palette::kYellow;
        overlay.lines.push_back({path.frame_at(travelled * k / 100).position,
                                 path.frame_at(travelled * (k + 1) / 100).position, color, 4.0F});
    }
    const Frame frame = path.frame_at(at.z);
    const glm::dvec3 landed = frame.position + at.x * frame.side() + at.y * frame.up;
    if (progress > 0.45) {
        const double length = 0.035 * path.length() * phase(progress, 0.4, 0.6);
        overlay.arrow(frame.position, length * frame.tangent, palette::kWhite, "tangent");
        overlay.arrow(frame.position, length * frame.up, palette::kAbove, "up");
        overlay.arrow(frame.position, length * frame.side(), palette::kBelow, "side");
    }
    if (progress > 0.65)
        overlay.dots.push_back(
            {glm::mix(frame.position, landed, phase(progress, 0.65, 0.8)), palette::kPurple, 6.0F});
    page.legend = {{palette::kWhite, "t × length"},
                   {palette::kYellow, "z, the vertex's own distance"},
                   {palette::kPurple, "the vertex"}};
    page.formulas = {"In the straight mesh: (x, y, z)",
                     "= " + text_of(vertex),
                     "s = t × length + z",
                     fmt::format("= {} × {} + {} = {}", text_of(rail.t()), text_of(path.length()),
                                 text_of(vertex.z), text_of(at.z)),
                     "The curve's point at s",
                     "= " + text_of(frame.position),
                     "point + x side + y up",
                     "= " + text_of(landed)};
}

Page BendLesson::page(std::size_t step, double progress, const Rail& rail, const Camera& camera) const {
    Page page;
    page.draw_list.camera = camera;

    if (step == 0) {
        show_vertex(progress, rail, page);
        return page;
    }
    const std::vector<Variant>& variants =
        *std::array{&spacings_, &frames_, &meshes_}[std::min(step, kBendSteps - 1) - 1];
    show_side_by_side(variants, step, page);
    if (step == 1) page.legend = {{palette::kYellow, "80 equal steps"}};
    if (step == 2) page.legend = {{palette::kAbove, "up"}};
    for (const auto& [name, item] : variants) {
        const BoxOf<glm::dvec2> steps = Evenness(*item.path).steps;
        page.formulas.push_back(name + std::array{": longest over shortest step", ": sharpest turn of up",
                                                  ": triangles"}[step - 1]);
        page.formulas.push_back("= " + std::array{text_of(steps.high.x / steps.low.x),
                                                  fmt::format("{:.0f}°", steps.high.y),
                                                  std::to_string(item.mesh->triangles.size())}[step - 1]);
    }
    return page;
}

}  // namespace kerf
