#include "lesson/bend/bend_lesson.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include <utility>
#include "lesson/bend/track_overlay.hpp"
#include "library/bend/bend_plan.hpp"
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

void mark_flips(const Path& path, const glm::dmat4& to_world, Overlay& overlay) {
    constexpr int kSteps = 100;
    constexpr int kLeastGap = 6;  // Flips that are fewer steps apart share one label.
    int last = -kLeastGap;
    for (int k = 0; k < kSteps; ++k) {
        const Frame a = path.frame_at(path.length() * k / kSteps);
        const Frame b = path.frame_at(path.length() * (k + 1) / kSteps);
        if (glm::dot(a.up, b.up) >= 0.0 || k - std::exchange(last, k) < kLeastGap) continue;
        overlay.point(to_world * glm::dvec4((a.position + b.position) / 2.0, 1.0), palette::kWhite, "flip");
    }
}

}  // namespace

void BendLesson::follow(const Rail& rail) {
    if (std::exchange(straight_mesh_, rail.straight_mesh()) != rail.straight_mesh())
        bounds_ = bounds_of(*rail.path());
}

// The variants stand one above another, and fill the room between the panels.
void BendLesson::show_side_by_side(const std::vector<BendVariant>& variants, std::size_t step,
                                   Page& page) const {
    constexpr double kHalfWidth = kLessonRoom.x;
    constexpr double kHeight = 2.2 * kLessonRoom.y;
    const Camera& camera = page.draw_list.camera;
    const double unit = Camera::kTanHalfFovY * camera.distance;
    const double row_height = kHeight / static_cast<double>(variants.size());
    for (std::size_t k = 0; k < variants.size(); ++k) {
        const Path& path = *variants[k].path;
        const Box box = bounds_of(path);
        const double scale =
            unit * std::min(2.0 * kHalfWidth / static_cast<double>(max_component(box.size())),
                            0.72 * row_height / static_cast<double>(box.size().y + 0.3F * box.size().z));
        const double top = kLessonMiddle + 0.52 * kHeight - row_height * static_cast<double>(k);
        const glm::dvec3 centre = camera.unproject({0.0, top - 0.55 * row_height}, camera.distance);
        const glm::dmat4 to_world =
            glm::translate(glm::scale(glm::translate(glm::dmat4(1.0), centre), glm::dvec3(scale)),
                           -glm::dvec3(box.centre()));
        page.draw_list.items.emplace_back(variants[k].item).model_to_world = to_world;
        page.overlay.labels.push_back(
            {camera.unproject({-kHalfWidth, top - 0.12}, camera.distance), variants[k].name});
        if (step == 2) overlay_frames(path, to_world, 90, false, page.overlay);
        if (step == 2) mark_flips(path, to_world, page.overlay);
        for (int dot = 0; step == 1 && dot < 60; ++dot)
            page.overlay.dots.push_back(
                {to_world * glm::dvec4(path.frame_at(path.length() * dot / 60).position, 1.0),
                 palette::kYellow, 3.0F});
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
    overlay.point(on_straight(vertex), palette::kPurple, "p");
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
        const double length = 0.05 * path.length() * phase(progress, 0.4, 0.6);
        overlay.arrow(frame.position, length * frame.up, palette::kAbove, "up");
        overlay.arrow(frame.position, 0.7 * length * frame.side(), palette::kBelow, "side");
    }
    if (progress > 0.65)
        overlay.point(glm::mix(frame.position, landed, phase(progress, 0.65, 0.8)), palette::kPurple, "bent");
    page.legend = {{palette::kWhite, "t × total"}, {palette::kYellow, "p.z, the vertex's own distance"}};
    Worksheet& values = page.values;
    values.given("p", glm::dvec3(at.x, at.y, vertex.z), palette::kPurple);
    values.given("t", rail.t());
    values.given("total", path.length());
    values.derive("s", "t × total + p.z", at.z);
    values.given("point", frame.position);
    values.given("side", frame.side(), palette::kBelow);
    values.given("up", frame.up, palette::kAbove);
    values.derive("bent", "point + p.x × side + p.y × up", landed, palette::kPurple);
}

Page BendLesson::page(std::size_t step, double progress, const Rail& rail, const Camera& camera) const {
    Page page;
    page.draw_list.camera = camera;

    if (step == 0) {
        show_vertex(progress, rail, page);
        return page;
    }
    const std::vector<BendVariant>& variants = comparisons_[std::min(step, kBendSteps - 1) - 1];
    show_side_by_side(variants, step, page);
    if (step == 1) page.legend = {{palette::kYellow, "60 equal steps"}};
    if (step == 2) page.legend = {{palette::kAbove, "up"}};
    for (const auto& [name, item, path] : variants) {
        const BoxOf<glm::dvec2> steps = Evenness(*path).steps;
        page.values.remark(name +
                           std::array{fmt::format(": the longest step is {:.1f} times the shortest",
                                                  steps.high.x / steps.low.x),
                                      fmt::format(": up turns by {:.0f}° at most in one step", steps.high.y),
                                      fmt::format(": {} triangles", item.mesh->triangles.size())}[step - 1]);
    }
    return page;
}

}  // namespace kerf
