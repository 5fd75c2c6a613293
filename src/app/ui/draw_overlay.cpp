#include "app/ui/draw_overlay.hpp"

#include <utility>

namespace kerf {
namespace {

void draw_line(const Overlay::Line& line, glm::vec2 from, glm::vec2 to, float scale, ImDrawList& list) {
    if (line.arrow && from != to) {
        const glm::vec2 along = glm::normalize(to - from) * scale * (5.0F + 2.5F * line.width);
        const glm::vec2 across = 0.45F * glm::vec2(-along.y, along.x);
        list.AddTriangleFilled(im(to), im(to - along + across), im(to - along - across), packed(line.color));
        if (glm::distance(from, to) > glm::length(along)) to -= 0.8F * along;
    }
    list.AddLine(im(from - 0.5F), im(to - 0.5F), packed(line.color), scale * line.width);
}

void draw_label(const Overlay::Label& label, const glm::vec2& at, ImDrawList& list) {
    const glm::vec2 size = from_im(ImGui::CalcTextSize(label.text.c_str()));
    if (label.is_centred)
        return list.AddText(im(glm::round(at - size / 2.0F)), packed(label.color), label.text.c_str());
    // A label stands right of its point, unless the point is in the window and the label would not be.
    const float edge = ImGui::GetIO().DisplaySize.x;
    const bool fits = at.x > edge || at.x + em(1.0F) + size.x <= edge;
    const glm::vec2 corner = glm::round(at + glm::vec2(fits ? em(0.7F) : -em(0.7F) - size.x, -em(1.3F)));
    const glm::vec2 pad = em(1.0F) * glm::vec2(0.3F, 0.1F);
    list.AddRectFilled(im(corner - pad), im(corner + size + pad), packed(theme::kPanel), em(0.25F));
    list.AddText(im(corner), packed(label.color), label.text.c_str());
}

float view_unit(const glm::vec2& window_size) {
    return window_size.y / static_cast<float>(2.0 * view_top(window_size.x / window_size.y));
}

}  // namespace

void draw_overlay(const Overlay& overlay, ImDrawList& list, const Placer& place) {
    const float scale = em(1.0F / 16.0F);
    // Smoothed edges would leave seams between neighbouring patches.
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (const auto& [corners, color] : overlay.patches) {
        const auto [a, b, c] = std::array{place(corners[0]), place(corners[1]), place(corners[2])};
        if (a && b && c) list.AddTriangleFilled(im(*a), im(*b), im(*c), packed(color));
    }
    list.Flags = flags;
    for (const Overlay::Line& line : overlay.lines) {
        const auto [from, to] = std::pair(place(line.from), place(line.to));
        if (from && to) draw_line(line, *from, *to, scale, list);
    }
    for (const auto& [point, color, radius] : overlay.dots) {
        const std::optional<glm::vec2> at = place(point);
        if (at && radius > 4.0F)
            list.AddCircleFilled(im(*at), scale * (radius + 1.5F), packed(theme::kPanel), 16);
        if (at) list.AddCircleFilled(im(*at), scale * radius, packed(color), radius > 4.0F ? 16 : 6);
    }
    for (const Overlay::Label& label : overlay.labels) {
        if (const std::optional<glm::vec2> at = place(label.at)) draw_label(label, *at, list);
    }
}

glm::vec2 to_window(const ViewPoint& point, const glm::vec2& window_size) {
    return window_size / 2.0F + glm::vec2(point.x, -point.y) * view_unit(window_size);
}

ViewPoint to_view(const glm::vec2& place, const glm::vec2& window_size) {
    return (place - window_size / 2.0F) * glm::vec2(1.0F, -1.0F) / view_unit(window_size);
}

}  // namespace kerf
