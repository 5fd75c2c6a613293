#include "app/ui/icons.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <vector>

namespace kerf {
namespace {

// An icon's lines lie in a square from -10 to 10, in which y runs downward.
using IconLine = std::vector<glm::vec2>;

IconLine arc(const glm::vec2& centre, float radius, float from_degrees = 0.0F, float to_degrees = 360.0F) {
    constexpr int kSteps = 16;
    IconLine line;
    for (int k = 0; k <= kSteps; ++k) {
        const float angle = glm::radians(glm::mix(from_degrees, to_degrees, static_cast<float>(k) / kSteps));
        line.push_back(centre + radius * glm::vec2(std::cos(angle), std::sin(angle)));
    }
    return line;
}

IconLine closed(IconLine line) {
    line.push_back(line.front());
    return line;
}

IconLine rectangle(const glm::vec2& low, const glm::vec2& high) {
    return closed({low, {high.x, low.y}, high, {low.x, high.y}});
}

IconLine star() {
    IconLine line;
    for (int k = 0; k <= 10; ++k) {
        const float angle = glm::radians(36.0F * static_cast<float>(k));
        line.push_back((k % 2 == 0 ? 10.0F : 4.6F) * glm::vec2(std::sin(angle), -std::cos(angle)) +
                       glm::vec2(0, 1));
    }
    return line;
}

std::vector<IconLine> lines_of_tool(Icon icon) {
    switch (icon) {
        case Icon::Slice:
            return {closed(arc({-1.5, -1.5}, 8, 135, 315)), closed(arc({1.5, 1.5}, 8, -45, 135))};
        case Icon::Dice:
            return {rectangle({-8, -8}, {-1.5, -1.5}), rectangle({1.5, -8}, {8, -1.5}),
                    rectangle({-8, 1.5}, {-1.5, 8}), rectangle({1.5, 1.5}, {8, 8})};
        case Icon::Grab:
            return {{{-3, 9},
                     {-9, 1},
                     {-7.5, -1},
                     {-4, 2},
                     {-4, -7.5},
                     {-1, -9.5},
                     {2, -9},
                     {5, -7.5},
                     {8, -5},
                     {8, 4},
                     {5, 9}},
                    {{-0.8, -9}, {-0.8, -1}},
                    {{2.2, -9}, {2.2, -1}},
                    {{5.1, -7}, {5.1, -1}}};
        case Icon::Track:
            return {arc({0, 4}, 8, 180, 360), {{-8, -4}, {8, -4}},          arc({-8.5, -4}, 1.2F),
                    arc({8.5, -4}, 1.2F),     rectangle({-10, 4}, {-6, 8}), rectangle({6, 4}, {10, 8})};
        case Icon::Knife:
            return {{{-9, 9}, {2.5, -4}, {7, 0}, {3, 4.5}, {-3, 8}, {-9, 9}},
                    {{2.5, -4}, {7.5, -9.5}, {10, -7.3}, {5, -1.8}}};
        case Icon::Cutter: return {star()};
        case Icon::Smash:
            return {closed({{-2, -1.5}, {-9, -3}, {-3, -9}}), closed({{1, -2}, {2, -9.5}, {9, -4}}),
                    closed({{2, 1.5}, {9, 1}, {5, 8.5}}), closed({{-1.5, 2}, {0, 9}, {-8.5, 4}})};
        case Icon::Scoop:
            return {closed(arc({-3.5, 2.5}, 6.5, 0, 180)),
                    arc({-3.5, 0}, 4.5, 150, 390),
                    {{3, 2.5}, {6, -1}, {10, -8}}};
        case Icon::Peel:
            return {arc({-2, -2}, 7, 20, 340), {{-9, -2}, {4, -4.5}, {8, -1}, {4, 3}, {9, 6}, {5, 10}}};
        case Icon::Bite:
            return {arc({0, 1}, 8.5, 25, 320),
                    arc({7.5, -1.5}, 3, 100, 260),
                    arc({8, 3}, 2, 100, 240),
                    {{0, -7.5}, {1.5, -10.5}}};
        case Icon::Gather:
            return {closed(arc({0, 1}, 9, 0, 180)), rectangle({-6, -5}, {-2.5, -1.5}),
                    rectangle({2, -5}, {5.5, -1.5}), rectangle({-2, -10}, {1.5, -6.5})};
        default: return {};
    }
}

std::vector<IconLine> lines_of(Icon icon) {
    switch (icon) {
        case Icon::Add: return {arc({0, 0}, 9), {{-4.5, 0}, {4.5, 0}}, {{0, -4.5}, {0, 4.5}}};
        case Icon::Game:
            return {arc({-1.5, 2.5}, 7),       {{3, -3}, {6, -6}},        {{8, -8}, {10, -10}},
                    {{5.5, -8.5}, {5, -10.5}}, {{8.5, -5.5}, {10.5, -5}}, arc({-1.5, 2.5}, 4, 190, 260)};
        case Icon::Learn:
            return {closed({{0, -5},
                            {-4, -7},
                            {-9.5, -7},
                            {-9.5, 6},
                            {-4, 6},
                            {0, 8},
                            {4, 6},
                            {9.5, 6},
                            {9.5, -7},
                            {4, -7}}),
                    {{0, -5}, {0, 8}}};
        case Icon::File: return {closed({{-9, -7}, {-3, -7}, {-1, -4}, {9, -4}, {9, 7}, {-9, 7}})};
        case Icon::View: return {arc({0, 5}, 11, 207, 333), arc({0, -5}, 11, 27, 153), arc({0, 0}, 2.8F)};
        case Icon::Undo:
            return {{{-4, -8.5}, {-8.5, -4}, {-4, 0.5}},
                    {{-8.5, -4}, {2, -4}},
                    arc({2, 2}, 6, -90, 90),
                    {{2, 8}, {-4, 8}}};
        case Icon::Redo:
            return {{{4, -8.5}, {8.5, -4}, {4, 0.5}},
                    {{8.5, -4}, {-2, -4}},
                    arc({-2, 2}, 6, 90, 270),
                    {{-2, 8}, {4, 8}}};
        case Icon::Reset: return {arc({0, 0}, 8, -160, 160), {{-8.5, -8.5}, {-8, -2.5}, {-2, -3}}};
        case Icon::Run: return {closed({{-5, -8}, {8, 0}, {-5, 8}})};
        case Icon::Stop: return {rectangle({-6, -7}, {-2, 7}), rectangle({2, -7}, {6, 7})};
        case Icon::Train:
            return {closed({{-9, 4},
                            {-9, -8},
                            {-2, -8},
                            {-2, -3},
                            {3, -3},
                            {3, -7},
                            {6, -7},
                            {6, -3},
                            {9, -3},
                            {9, 4}}),
                    arc({-5, 7}, 2.2F), arc({5, 7}, 2.2F)};
        default: return lines_of_tool(icon);
    }
}

}  // namespace

void draw_icon(Icon icon, const glm::vec2& centre, float size, const glm::vec4& color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const IconLine& line : lines_of(icon)) {
        for (const glm::vec2& point : line) list.PathLineTo(im(centre + point * size / 20.0F));
        list.PathStroke(packed(color), 0, size / 13.0F);
    }
}

}  // namespace kerf
