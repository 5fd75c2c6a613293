#include "lesson/shortcuts/shortcut_lesson.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

namespace kerf {

namespace {

// Draws a rectangle round one body, as the camera sees it.
void draw_box(const DrawItem& item, const std::string& name, Page& page) {
    const glm::dmat3 axes = page.draw_list.camera.axes();
    BoxOf<glm::dvec3> box;
    for (const glm::vec3& point : sample_points(*item.mesh))
        box.add(glm::dvec3(item.model_to_world * glm::vec4(point, 1.0F)) * axes);
    box = box.expanded(0.008 * page.draw_list.camera.distance);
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
    if (boxed) traced.draw_plane(page, offset);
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
    const glm::dvec3 aside = camera.axes()[0] * (1.25 * traced_->size());
    const glm::dvec3 heading = traced_->foot() + camera.axes()[1] * (1.3 * traced_->size());
    page.draw_list.camera.distance *= 1.7;
    show(wrong, -aside, of_islands, page);
    show(right, aside, of_islands, page);
    page.overlay.labels.push_back({heading - 1.3 * aside, "The shortcut"});
    page.overlay.labels.push_back({heading + 0.8 * aside, "Kerf"});

    const CappedSide& faults = wrong.capped;
    if (!faults.open_edges.empty()) page.legend.push_back({palette::kFault, "open edges"});
    if (!faults.backward.empty()) page.legend.push_back({palette::kPurple, "cap that faces inward"});
    if (!faults.bad_normals.empty()) page.legend.push_back({palette::kYellow, "wrong normals"});
    const auto compare = [&](const char* name, const auto& value_of) {
        page.values.remark(fmt::format("{}: {}   (Kerf: {})", name, value_of(wrong), value_of(right)));
    };
    compare("Open edges", [](const Variant& e) { return e.capped.open_edges.size(); });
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
