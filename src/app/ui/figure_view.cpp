// Draws a figure of the course, and turns drags and clicks on it into commands.
#include "app/ui/draw_overlay.hpp"
#include "app/ui/panels.hpp"

namespace kerf {
namespace {

constexpr double kFigureReach = 0.6;  // A press takes what lies this near, in the figure's units.

// The square of the window in which the figure is drawn.
struct FigureFrame {
    glm::dvec2 middle;
    double unit;

    [[nodiscard]] glm::vec2 to_window(const glm::dvec2& point) const {
        return middle + (point - kDiagramSize / 2.0) * glm::dvec2(unit, -unit);
    }
    [[nodiscard]] glm::dvec2 to_figure(const glm::dvec2& place) const {
        return (place - middle) / glm::dvec2(unit, -unit) + kDiagramSize / 2.0;
    }
};

// Returns the number of the nearest point within reach, or -1.
int nearest_within_reach(std::span<const glm::dvec2> points, const glm::dvec2& mouse) {
    const auto nearest = std::ranges::min_element(
        points, {}, [&](const glm::dvec2& point) { return glm::distance(point, mouse); });
    return nearest == points.end() || glm::distance(*nearest, mouse) > kFigureReach
               ? -1
               : static_cast<int>(nearest - points.begin());
}

// Returns whether the mouse has changed the state.
bool follow_mouse(const Diagram& diagram, const FigureFrame& frame, StepState& state) {
    const glm::dvec2 mouse = frame.to_figure(from_im(ImGui::GetMousePos()));
    const int handle = nearest_within_reach(std::span(state.points).first(diagram.handles), mouse);
    const int target = nearest_within_reach(diagram.targets, mouse);
    if (ImGui::IsItemHovered() && std::max(handle, target) >= 0) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"), -1);
    if (ImGui::IsItemActivated()) held = handle;
    if (ImGui::IsItemActivated() && target >= 0) {
        state.clicks.push_back(target);
        return true;
    }
    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return false;
    if (diagram.is_solid && !ImGui::IsItemActivated()) {
        const glm::dvec2 turn = glm::dvec2(from_im(ImGui::GetIO().MouseDelta)) * (20.0 / frame.unit);
        state.view = {state.view.x + turn.x, std::clamp(state.view.y + turn.y, -85.0, 85.0)};
        return turn != glm::dvec2(0.0);
    }
    if (held < 0 || static_cast<std::size_t>(held) >= diagram.handles) return false;
    const glm::dvec2 snapped =
        glm::clamp(glm::round(mouse / diagram.snap) * diagram.snap, 0.0, kDiagramSize) + 0.0;
    return std::exchange(state.points[static_cast<std::size_t>(held)], snapped) != snapped;
}

bool figure_choices(const std::vector<std::string>& choices, int& value) {
    const int before = value = std::clamp(value, 0, static_cast<int>(choices.size()) - 1);
    ButtonRow row(static_cast<int>(choices.size()));
    for (int k = 0; k < std::ssize(choices); ++k) {
        if (row(choices[static_cast<std::size_t>(k)], nullptr, k == before)) value = k;
    }
    return value != before;
}

// The slider has a button at each end, for single steps.
bool figure_slider(const Diagram& diagram, int& value) {
    const int before = value = std::clamp(value, 0, diagram.slider_most);
    const ImVec2 button(em(2.6F), 0.0F);
    if (ImGui::Button("−", button)) value = std::max(value - 1, 0);
    ImGui::SameLine();
    ImGui::BeginChild("Slider",
                      {ImGui::GetContentRegionAvail().x - button.x - ImGui::GetStyle().ItemSpacing.x,
                       ImGui::GetFrameHeight()});
    if (double number = value; slider("#figure", number, 0.0, diagram.slider_most, ""))
        value = static_cast<int>(std::lround(number));
    const glm::vec2 middle = (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) / 2.0F;
    ImGui::GetWindowDrawList()->AddText(
        im(glm::round(middle - from_im(ImGui::CalcTextSize(diagram.slider_text.c_str())) / 2.0F)),
        packed(theme::kText), diagram.slider_text.c_str());
    ImGui::EndChild();
    ImGui::SameLine();
    if (ImGui::Button("+", button)) value = std::min(value + 1, diagram.slider_most);
    return value != before;
}

}  // namespace

void figure_view(Controls& app, const Diagram& diagram, Landmarks& landmarks) {
    StepState state = app.session().course()->state;
    place_between_panels();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(0.3F), 0.0F));
    ImGui::Begin("Figure", nullptr,
                 (kFixedWindow & ~ImGuiWindowFlags_AlwaysAutoResize) | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoResize);
    const glm::vec2 size =
        glm::max(from_im(ImGui::GetContentRegionAvail()) - glm::vec2(0.0F, em(2.3F)), 1.0F);
    const FigureFrame frame{from_im(ImGui::GetCursorScreenPos()) + size / 2.0F,
                            static_cast<double>(std::min(size.x, size.y)) / (kDiagramSize + 2.2)};
    ImGui::InvisibleButton("Canvas", im(size));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    draw_overlay(diagram.overlay, list,
                 [&](const glm::dvec3& point) { return std::optional(frame.to_window(point)); });
    for (const glm::dvec2& point : std::span(state.points).first(diagram.handles))
        list.AddCircle(im(frame.to_window(point)), em(0.75F), packed({1.0F, 1.0F, 1.0F, 0.55F}), 24,
                       em(0.09F));
    if (diagram.is_solid) list.AddText(ImGui::GetItemRectMin(), packed(theme::kDim), "Drag to turn it.");
    list.PopClipRect();
    landmarks["figure_origin"] = frame.to_window({0.0, 0.0});
    landmarks["figure_corner"] = frame.to_window(glm::dvec2(kDiagramSize));

    bool changed = follow_mouse(diagram, frame, state);
    if (!diagram.choices.empty()) {
        changed = figure_choices(diagram.choices, state.slider) || changed;
    } else if (!diagram.slider_text.empty()) {
        changed = figure_slider(diagram, state.slider) || changed;
    }
    if (changed) app.submit(command::Figure{state});
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace kerf
