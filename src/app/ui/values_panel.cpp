// The panel on the right of a lesson or a step of the course: code, numbers and the plane.
#include <fmt/format.h>
#include "app/ui/draw_overlay.hpp"
#include "app/ui/imgui_backend.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/rich_text.hpp"

namespace kerf {
namespace {

void plane_controls(AppController& app) {
    LessonView view = app.lesson().view();
    Plane plane = view.plane.value_or(app.lesson().traced()->world_plane);
    ImGui::Separator();
    caption("Drag the plane's numbers, or double-click");
    const bool turned = drag("Normal", {&plane.normal.x, 3}, 0.005, "%.2f");
    const bool moved = drag("Distance", {&plane.distance, 1}, 0.005 * app.lesson().traced()->size(), "%.4f");
    // The plane turns about the body, and not about the world's origin, which may be far away.
    if (turned) plane.distance = glm::dot(plane.normal, app.lesson().traced()->foot());
    if (view.plane && ButtonRow(1)("Back to the swipe's plane")) {
        view.plane.reset();
        app.submit(command::Teach{view});
    } else if ((turned || moved) && plane.normal != glm::dvec3(0.0)) {
        view.plane = plane;
        app.submit(command::Teach{view});
    }
}

void inset(const Overlay& overlay) {
    const float width = ImGui::GetContentRegionAvail().x;
    const float side = std::min(width, 0.22F * ImGui::GetIO().DisplaySize.y);
    const glm::vec2 middle = from_im(ImGui::GetCursorScreenPos()) + glm::vec2(width, side) / 2.0F;
    ImGui::Dummy({width, side});
    draw_overlay(overlay, *ImGui::GetWindowDrawList(), [&](const glm::dvec3& point) {
        return std::optional(middle + glm::vec2(point.x, -point.y) * side / 2.0F);
    });
}

void code_listing(const std::vector<CodeLine>& lines) {
    push_code_font();
    for (const auto& [line, is_lit] : lines) {
        const std::size_t spaces = std::min(line.find_first_not_of(' '), line.size());
        const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
        const float width = ImGui::GetContentRegionAvail().x;
        const float indent = ImGui::CalcTextSize(line.c_str(), line.c_str() + spaces).x;
        const float height = ImGui::CalcTextSize(line.c_str() + spaces, nullptr, false, width - indent).y;
        if (is_lit)
            ImGui::GetWindowDrawList()->AddRectFilled(
                im(corner - em(1.0F) * glm::vec2(0.35F, 0.06F)),
                im(corner + glm::vec2(width + em(0.35F), height + em(0.1F))), packed(theme::kFill),
                em(0.15F));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent);
        paragraph(line.substr(spaces), is_lit ? theme::kText : theme::kDim);
    }
    ImGui::PopFont();
}

void legend(const std::vector<Page::Key>& keys) {
    for (const auto& [color, meaning] : keys) {
        ImGui::GetWindowDrawList()->AddCircleFilled(im(from_im(ImGui::GetCursorScreenPos()) + em(0.5F)),
                                                    em(0.35F), packed(color));
        ImGui::Dummy({em(1.3F), em(1.0F)});
        ImGui::SameLine();
        paragraph(meaning);
    }
}

void worksheet(const Worksheet& values) {
    for (const auto& [name, formula, text, color] : values.rows()) {
        if (name.empty()) {
            paragraph(text, color);
        } else {
            // No-break spaces keep a vector on one line.
            std::string value;
            for (const char letter : "= " + text)
                value += letter == ' ' ? std::string("\u00A0") : std::string(1, letter);
            rich_text(std::array<TextSpan, 3>{
                {{name, color}, {formula.empty() ? " " : " = " + formula + " "}, {value, theme::kValue}}});
        }
    }
}

}  // namespace

void values_panel(AppController& app, const Page& page) {
    const std::vector<std::string> code = app.session().shown_code();
    const Topic topic = app.lesson().view().topic;
    if (code.empty() && topic == Topic::None && !page.diagram) return;
    const Panel panel("Values", Dock::Values, 22.0F);
    if (app.session().shows_own_slicer()) slicer_controls(app);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0.0F, em(0.17F)));
    code_listing(code_lines_of(code, page.lit_line));
    if (!code.empty() && (page.diagram || topic != Topic::None)) {
        ImGui::Dummy({0.0F, em(0.25F)});
        ImGui::Separator();
        ImGui::Dummy({0.0F, em(0.25F)});
    }
    if (!page.inset.empty()) inset(page.inset);
    legend(page.legend);
    worksheet(page.values);
    for (const std::string& line : page.picked) paragraph(line, palette::kPurple);
    ImGui::PopStyleVar();

    if ((topic == Topic::Cut || topic == Topic::Shortcuts || topic == Topic::Slicer) &&
        !app.session().shows_course_step())
        plane_controls(app);
    if (double t = app.scene().rail.t();
        topic == Topic::Bend && app.lesson().step() == 0 && slider("t", t, 0.0, 1.0, "%.3f"))
        app.submit(command::SetT{t});
}

}  // namespace kerf
