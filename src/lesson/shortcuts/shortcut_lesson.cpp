#include "lesson/shortcuts/shortcut_lesson.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

namespace kerf {

namespace {

// Returns the bounds of some bodies, measured along the camera's axes.
BoxOf<glm::dvec3> seen_bounds(std::span<const DrawItem> items, const glm::dmat3& axes) {
    BoxOf<glm::dvec3> box;
    for (const DrawItem& item : items) {
        for (const glm::vec3& point : sample_points(*item.mesh))
            box.add(glm::dvec3(item.model_to_world * glm::vec4(point, 1.0F)) * axes);
    }
    return box;
}

// Draws a rectangle round one body, as the camera sees it.
void draw_box(const DrawItem& item, const std::string& name, Page& page) {
    const glm::dmat3 axes = page.draw_list.camera.axes();
    const BoxOf<glm::dvec3> box =
        seen_bounds({&item, 1}, axes).expanded(0.008 * page.draw_list.camera.distance);
    const auto corner = [&](int k) {
        return axes * glm::dvec3(k % 4 < 2 ? box.low.x : box.high.x, k % 4 % 3 == 0 ? box.low.y : box.high.y,
                                 box.centre().z);
    };
    for (int k = 0; k < 4; ++k) page.overlay.lines.push_back({corner(k), corner(k + 1), palette::kBelow});
    page.overlay.labels.push_back({corner(1), name, palette::kBelow});
}

}  // namespace

const ShortcutLesson::Variant& ShortcutLesson::variant(const Section& section,
                                                       std::optional<Shortcut> shortcut) {
    const auto [entry, is_new] = variants_.try_emplace({section.side, shortcut});
    if (!is_new) return entry->second;
    entry->second.capped = cap_side(*traced_, section, shortcut);
    for (Mesh& mesh : entry->second.capped.bodies) {
        DrawItem& item = entry->second.items.emplace_back(
            draw_item_of(traced_->body.shape, traced_->body.asset, traced_->to_world));
        item.mesh = std::make_shared<const Mesh>(std::move(mesh));
        item.wire = item.two_sided = true;
    }
    return entry->second;
}

void ShortcutLesson::show(const Variant& variant, const glm::dvec3& offset, bool boxed, Page& page) const {
    const TracedCut& traced = *traced_;
    int number = 0;
    for (DrawItem item : variant.items) {
        item.model_to_world = glm::translate(glm::dmat4(1.0), offset) * traced.to_world;
        page.draw_list.items.push_back(item);
        if (boxed) draw_box(item, fmt::format("piece {}", ++number), page);
    }
    const CappedSide& faults = variant.capped;
    const auto place = [&](const glm::dvec3& local) { return traced.world(local) + offset; };
    for (std::size_t k = 0; k < faults.backward.size(); k += stride_for(faults.backward.size())) {
        const auto& [a, b, c] = faults.backward[k];
        page.overlay.patches.push_back(
            {{place(a), place(b), place(c)}, palette::faint(palette::kPurple, 0.85F)});
    }
    for (std::size_t k = 0; k < faults.open_edges.size(); k += stride_for(faults.open_edges.size())) {
        page.overlay.lines.push_back(
            {place(faults.open_edges[k][0]), place(faults.open_edges[k][1]), palette::kFault, 4.0F});
    }
    for (std::size_t k = 0; k < faults.bad_normals.size(); k += stride_for(faults.bad_normals.size())) {
        const Vertex& vertex = faults.bad_normals[k];
        const glm::dvec3 normal = glm::normalize(glm::dmat3(traced.to_world) * glm::dvec3(vertex.normal));
        page.overlay.lines.push_back({place(vertex.position),
                                      place(vertex.position) + 0.14 * traced.size() * normal,
                                      palette::kYellow, 1.5F});
    }
}

// The layout is kept, so that it does not change while the user looks round.
const ShortcutLesson::Layout& ShortcutLesson::layout(const Section& section, const Camera& camera) {
    constexpr glm::dvec2 kRoom = kLessonRoom * glm::dvec2(0.98, 0.88);  // The rest is for the labels.
    if (const auto found = layouts_.find(section.side); found != layouts_.end()) return found->second;
    const BoxOf<glm::dvec3> box = seen_bounds(variant(section, std::nullopt).items, camera.axes());
    const glm::dvec2 half = glm::max(glm::dvec2(box.size()) / 2.0, 0.1 * traced_->size());
    const auto zoom_for = [&](const glm::dvec2& apart) {
        return max_component((half + glm::abs(apart)) / kRoom) / (Camera::kTanHalfFovY * camera.distance);
    };
    const glm::dvec2 beside(1.1 * half.x, 0.0);
    const glm::dvec2 below(0.0, -1.2 * half.y - 0.16 * half.x);
    const glm::dvec2 apart = zoom_for(beside) <= zoom_for(below) ? beside : below;
    return layouts_[section.side] = {camera.axes() * box.centre(), half, apart, zoom_for(apart)};
}

bool ShortcutLesson::fails(Shortcut shortcut, const Camera& camera) {
    if (traced_->result.outcome != Outcome::Cut) return false;
    const Section& section = traced_->section_facing(camera.eye());
    const Variant& wrong = variant(section, shortcut);
    const Variant& right = variant(section, std::nullopt);
    if (shortcut == Shortcut::NoIslands) return right.items.size() > 1;
    return wrong.capped.open_edges.size() > right.capped.open_edges.size() || wrong.capped.overlap > 0.005 ||
           !wrong.capped.bad_normals.empty();
}

Page ShortcutLesson::page(Shortcut shortcut, const Camera& camera) {
    Page page;
    page.draw_list.camera = camera;

    if (traced_->result.outcome != Outcome::Cut) {
        page.draw_list.items.push_back(
            draw_item_of(traced_->body.shape, traced_->body.asset, traced_->to_world));
        traced_->draw_plane(page);
        page.values.remark("This plane does not cut the model.");
        return page;
    }
    const Section& section = traced_->section_facing(camera.eye());
    const Variant& wrong = variant(section, shortcut);
    const Variant& right = variant(section, std::nullopt);
    const bool of_islands = shortcut == Shortcut::NoIslands;
    const auto& [centre, half, apart, zoom] = layout(section, camera);
    // The pair is moved to the body's middle, and keeps its place in the picture at any zoom.
    const glm::dvec3 middle = traced_->body.world_bounds().centre();
    page.draw_list.camera.distance *= zoom;
    page.draw_list.camera.target = glm::mix(middle, camera.target, zoom);
    for (const double side : {-1.0, 1.0}) {
        const glm::dvec3 place = middle + camera.axes() * glm::dvec3(side * apart, 0.0);
        show(side < 0.0 ? wrong : right, place - centre, of_islands, page);
        const glm::dvec3 corner =
            place + camera.axes() * glm::dvec3(-0.3 * half.x, half.y + 0.08 * half.x, 0.0);
        page.overlay.labels.push_back({corner, side < 0.0 ? "The shortcut" : "Kerf"});
    }
    if (!fails(shortcut, camera))
        page.values.remark("The shortcut gets away with this cut.", palette::kYellow);

    const CappedSide& faults = wrong.capped;
    if (!faults.open_edges.empty()) page.legend.push_back({palette::kFault, "open edges"});
    if (!faults.backward.empty()) page.legend.push_back({palette::kPurple, "cap that faces inward"});
    if (!faults.bad_normals.empty()) page.legend.push_back({palette::kYellow, "wrong normals"});
    const auto compare = [&](const char* name, const auto& value_of) {
        page.values.remark(fmt::format("{}: {}   (Kerf: {})", name, value_of(wrong), value_of(right)));
    };
    compare("Open edges", [](const Variant& e) { return e.capped.open_edges.size(); });
    if (shortcut != Shortcut::CopiedNormals && !of_islands)
        compare("Overlapping cap area",
                [](const Variant& e) { return fmt::format("{:.1f}%", 100.0 * e.capped.overlap); });
    if (shortcut == Shortcut::NoCap || shortcut == Shortcut::MatchByDistance)
        compare("Volume error",
                [](const Variant& e) { return fmt::format("{:.2f}%", 100.0 * e.capped.volume_error); });
    if (shortcut == Shortcut::CopiedNormals)
        compare("Worst normal",
                [](const Variant& e) { return fmt::format("{:.1f}°", e.capped.normal_error); });
    if (of_islands) compare("Pieces on this side", [](const Variant& e) { return e.items.size(); });
    return page;
}

}  // namespace kerf
