// Draws steps 6 to 8 of a cut: outlines, caps and pieces.
#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include "lesson/cut/cut_lesson.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/tools/slice.hpp"

namespace kerf {
namespace {

// Puts points of a section into the inset, as seen from outside its piece.
class Inset {
public:
    Inset(const TracedCut& traced, const Section& section) : traced_(&traced) {
        const glm::dvec3 normal = cap_normal(traced.world_plane, section.side);
        axes_ = glm::dmat3(perpendicular(normal), glm::cross(normal, perpendicular(normal)), glm::dvec3(0.0));
        for (const glm::vec3& point : traced.trace.geometry.points) box_.add(traced.world(point) * axes_);
    }

    [[nodiscard]] glm::dvec3 operator()(const glm::dvec3& local) const {
        return (traced_->world(local) * axes_ - box_.centre()) *
               (1.8 / std::max(max_component(box_.size()), 1e-12));
    }
    [[nodiscard]] Corners operator()(const Corners& local) const {
        return {(*this)(local[0]), (*this)(local[1]), (*this)(local[2])};
    }

private:
    const TracedCut* traced_;
    glm::dmat3 axes_{1.0};
    BoxOf<glm::dvec3> box_;
};

// Draws the first `count` segments in the order of their loops, and returns the last of them.
Segment draw_outlines(const TracedCut& traced, const Section& section, std::size_t count, bool arrows,
                      Page& page) {
    const Inset inset(traced, section);
    const std::vector<glm::vec3>& points = traced.trace.geometry.points;
    Segment last;
    std::size_t drawn = 0;
    for (std::size_t loop = 0; loop < section.loops.size(); ++loop) {
        const glm::vec4 color = section.triangulation.is_hole(loop) ? palette::kPurple : palette::kYellow;
        const Loop& segments = section.loops[loop];
        const std::size_t stride = stride_for(section.segments.size());
        for (std::size_t k = 0; k < segments.size() && drawn < count; k += stride, drawn += stride) {
            last = {section.segments[segments[k]].from,
                    section.segments[segments[std::min(k + stride, segments.size()) - 1]].to};
            const bool arrow = arrows && k % (segments.size() / 6 + 1) == 0;
            page.overlay.lines.push_back(
                {traced.world(points[last.from]), traced.world(points[last.to]), color, 3.0F});
            page.inset.lines.push_back(
                {inset(points[last.from]), inset(points[last.to]), color, 2.0F, arrow});
        }
    }
    return last;
}

// Kerf measures from the middle of the model and divides by its size, so that one picture covers any cap.
void show_cap_uv(const TracedCut& traced, const glm::dvec3& tip, Worksheet& values) {
    const SourceModelInfo& source = ShapeData::of(traced.body.shape).source_info;
    const CapUvs uvs(source, traced.local_plane.normal);
    values.given("b", tip);
    values.given("middle", glm::dvec3(source.bounds.centre()));
    values.given("size", glm::length(glm::dvec3(source.bounds.size())));
    values.given("u", glm::dvec3(uvs.tangent()));
    values.given("v", glm::cross(traced.local_plane.normal, glm::dvec3(uvs.tangent())));
    values.derive("UV", "(0.5, 0.5) + (dot(b − middle, u), dot(b − middle, v)) / size", glm::dvec2(uvs(tip)));
}

std::shared_ptr<const Image> chequer() {
    constexpr int kSide = 512;
    Image image(kSide, kSide);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x)
            image.at(x, y) = to_bytes((x / 32 + y / 32) % 2 == 0 ? palette::kGreen : glm::vec4(0.85F));
    }
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace

const DrawItem& CutLesson::open_side_item(Side side) {
    return cached(side == Side::Above ? "open above" : "open below", [&] {
        DrawItem item =
            plain_item(unpainted(traced_->side_mesh(side, false)), {side_color(side)}, traced_->to_world);
        item.two_sided = true;
        return item;
    });
}

void CutLesson::show_outlines(double progress, Page& page) {
    const Section& section = traced_->section_facing(page.draw_list.camera.eye());
    page.draw_list.items.push_back(open_side_item(section.side));
    traced_->draw_plane(page);
    if (section.segments.empty())
        return page.values.remark("A sheet has no inside, so it gets no outline and no cap.");
    const Segment last = draw_outlines(
        *traced_, section, std::max<std::size_t>(shown_at(progress, section.segments.size()), 1), true, page);
    if (progress < 0.7)
        page.overlay.dots.push_back(
            {traced_->world(traced_->trace.geometry.points[last.to]), palette::kWhite});
    const std::size_t holes = section.triangulation.hole_count();
    page.legend = {{palette::kYellow,
                    fmt::format("outlines that run counter-clockwise: {}", section.loops.size() - holes)}};
    if (holes > 0)
        page.legend.push_back({palette::kPurple, fmt::format("clockwise, round a hole: {}", holes)});
    const auto crossed = static_cast<std::size_t>(
        std::ranges::count_if(traced_->trace.classes.crossed_or_touching, [&](Index t) {
            return as_crossed(traced_->mesh().triangles[t], traced_->trace.classes.vertices).has_value();
        }));
    page.values.remark(
        fmt::format("{} crossed triangles give {} segments.", crossed, section.segments.size()));
    if (crossed > section.segments.size())
        page.values.remark(
            "Kerf joins the segments that lie in one flat face. A slicer is right without that.");
}

void CutLesson::show_ears(double progress, Page& page) {
    constexpr double kUvsFrom = 0.8;
    const TracedCut& traced = *traced_;
    const Section& section = traced.section_facing(page.draw_list.camera.eye());
    const std::vector<Ear>& ears = section.triangulation.ears;
    if (ears.empty()) return show_outlines(1.0, page);
    const std::size_t count = std::max<std::size_t>(shown_at(progress, ears.size()), 1);
    const Inset inset(traced, section);
    // A dense cap shows only its latest ears, which are the large ones.
    for (std::size_t e = count - std::min<std::size_t>(count, 2500); e < count; ++e) {
        const Corners corners = traced.corners_of(ears[e]);
        const glm::vec4 color = e + 1 == count && count < ears.size() ? palette::kWhite : palette::kGreen;
        page.inset.patches.push_back({inset(corners), color});
        page.inset.outline(inset(corners), palette::faint(palette::kWhite, 0.45F), 1.0F);
        if (progress >= kUvsFrom) continue;
        page.overlay.patches.push_back({traced.world(corners), color});
        page.overlay.outline(traced.world(corners), palette::faint(palette::kWhite, 0.45F), 1.0F);
    }
    draw_outlines(traced, section, section.segments.size(), false, page);
    page.draw_list.items.push_back(
        progress < kUvsFrom
            ? open_side_item(section.side)
            : cached(section.side == Side::Above ? "uv above" : "uv below", [&] {
                  Mesh mesh = traced.side_mesh(section.side, true);
                  for (Triangle& triangle : mesh.triangles)
                      triangle.material = traced.is_new_cap(mesh, triangle) ? kCapMaterial : 0;
                  DrawItem item = plain_item(std::move(mesh), {side_color(section.side)}, traced.to_world);
                  item.materials = std::make_shared<const Materials>(
                      Materials{item.materials->skin, {kCapName, glm::vec3(1.0F), {chequer()}, 0.0F}});
                  return item;
              }));
    const Corners latest = traced.corners_of(ears[count - 1]);
    page.values.remark(
        fmt::format("{} of {} ears are clipped. The latest has its tip at b.", count, ears.size()));
    show_cap_uv(traced, latest[1], page.values);
    if (section.triangulation.forced > 0)
        page.values.remark(fmt::format("{} ears were forced, because the outline crosses itself.",
                                       section.triangulation.forced));
}

void CutLesson::show_pieces(double progress, Page& page) {
    constexpr std::size_t kMaxListed = 3;
    const TracedCut& traced = *traced_;
    if (pieces_.empty()) {
        pieces_ = bodies_from(traced.body, traced.local_plane, traced.result);
        push_apart(pieces_, traced.world_plane, kOpeningSpeed);
    }

    for (const Body& piece : pieces_) {
        const glm::dvec3 outward = piece.motion.pose.position - traced.body.motion.pose.position;
        const double sign =
            signed_distance(traced.world_plane, piece.motion.pose.position) > 0.0 ? 1.0 : -1.0;
        const glm::dvec3 drift = phase(progress, 0.0, 0.35) *
                                 (0.3 * sign * traced.size() * traced.world_plane.normal + 0.3 * outward);
        const glm::dmat4 to_world = glm::translate(glm::dmat4(1.0), drift) * traced.to_world;
        page.draw_list.items.push_back(draw_item_of(piece.shape, piece.asset, to_world));
        const glm::dvec3 centre = piece.motion.pose.position + drift;
        const auto number = static_cast<std::size_t>(&piece - pieces_.data()) + 1;
        if (progress > 0.4) page.overlay.point(centre, palette::kWhite, std::to_string(number));
        for (const ConvexHull& hull :
             progress > 0.55 && number < 10 ? piece.hulls_in(to_world) : Collider()) {
            for (const auto& [from, to] : edges_of(hull))
                page.overlay.lines.push_back({from, to, palette::faint(palette::kBelow, 0.35F), 1.0F});
        }
        if (progress > 0.7)
            page.overlay.arrow(centre, piece.motion.velocity * (traced.size() / kOpeningSpeed),
                               palette::kYellow);
        if (number > kMaxListed) continue;
        page.values.remark(fmt::format("Piece {} weighs {} g, and leaves at {:.2f} m/s.", number,
                                       text_of(1000.0 * piece.mass), glm::length(piece.motion.velocity)));
    }
    page.legend = {{palette::kWhite, fmt::format("{} centres of mass", pieces_.size())},
                   {palette::kBelow, "colliders"},
                   {palette::kYellow, "velocities"}};
}

}  // namespace kerf
