// The panels of the lesson and the course: text, values and timeline.
#include <fmt/format.h>

#include "app/session/actions.hpp"
#include "app/ui/draw_overlay.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/widgets.hpp"

namespace kerf {
namespace {

constexpr float kWidth = 22.0F;

void chapter_text(AppController& app, const Course& course) {
    caption(fmt::format("Chapter {} of {}", course.chapter_number, course.chapter_count));
    heading(course.chapter.title);
    paragraph(course.chapter.idea);
    paragraph("Try: " + course.chapter.task, theme::kValue);
    // These are copied, because pressing a button below replaces `course`.
    const auto [number, count] = std::pair(course.chapter_number, course.chapter_count);
    ButtonRow row(3);
    if (row("Back", "Page Up", false, number > 1)) step_chapter(app, -1);
    if (row("Next", "Page Down", number < count, number < count)) step_chapter(app, 1);
    if (row("Leave", nullptr, number == count)) app.submit(command::Leave{});
}

void step_text(const Lesson& lesson) {
    const StepText& step = lesson.steps()[lesson.step()];
    caption(fmt::format("{} {} of {}", lesson.view().topic == Topic::Shortcuts ? "Shortcut" : "Step",
                        lesson.step() + 1, lesson.steps().size()));
    heading(step.title);
    paragraph(step.text);
    caption(step.function);
}

void plane_controls(AppController& app) {
    LessonView view = app.lesson().view();
    Plane plane = view.plane.value_or(app.lesson().traced()->world_plane);
    ImGui::Separator();
    caption("The plane: drag, or double-click and type");
    const bool turned = drag("n", {&plane.normal.x, 3}, 0.005, "%.2f");
    const bool moved = drag("d", {&plane.distance, 1}, 0.005 * app.lesson().traced()->size(), "%.4f");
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
    const float side = std::min(width, 0.27F * ImGui::GetIO().DisplaySize.y);
    const glm::vec2 middle = from_im(ImGui::GetCursorScreenPos()) + glm::vec2(width, side) / 2.0F;
    ImGui::Dummy({width, side});
    draw_overlay(overlay, *ImGui::GetWindowDrawList(), [&](const glm::dvec3& point) {
        return std::optional(middle + glm::vec2(point.x, -point.y) * side / 2.0F);
    });
}

void values_panel(AppController& app, const Page& page) {
    const Panel panel("Values", Dock::TopRight, kWidth);
    if (!page.inset.empty()) inset(page.inset);
    for (const auto& [color, meaning] : page.legend) {
        const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
        ImGui::GetWindowDrawList()->AddCircleFilled(im(corner + em(0.5F)), em(0.35F), packed(color));
        ImGui::Dummy({em(1.0F), em(1.0F)});
        ImGui::SameLine();
        paragraph(meaning);
    }
    if (!page.legend.empty()) ImGui::Separator();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0.0F, em(0.12F)));
    for (const std::string& line : page.formulas) {
        paragraph(line, line.starts_with("= ") ? theme::kValue : theme::kText);
        if (line.starts_with("= ")) ImGui::Dummy({0.0F, em(0.15F)});
    }
    for (const std::string& line : page.picked) paragraph(line, palette::kPurple);
    ImGui::PopStyleVar();
    if (app.lesson().view().topic != Topic::Bend) return plane_controls(app);
    if (double t = app.scene().rail.t(); app.lesson().step() == 0 && slider("t", t, 0.0, 1.0, "%.3f"))
        app.submit(command::SetT{t});
}

void timeline(AppController& app) {
    const Panel panel("Timeline", Dock::Bottom, 38.0F);
    LessonView view = app.lesson().view();
    const std::vector<StepText> steps = app.lesson().steps();
    const auto current = static_cast<int>(app.lesson().step());
    const bool timed = view.topic != Topic::Shortcuts;
    ButtonRow numbers(timed ? static_cast<int>(steps.size()) : 3);
    for (int step = 0; step < std::ssize(steps); ++step) {
        const std::string& title = steps[static_cast<std::size_t>(step)].title;
        if (numbers(timed ? std::to_string(step + 1) : title, timed ? title.c_str() : nullptr,
                    step == current))
            step_lesson(app, step - current);
    }
    if (timed && slider("#time", view.time, 0.0, static_cast<double>(steps.size()), "")) {
        view.playing = false;
        app.submit(command::Teach{view});
    }
    ButtonRow row(timed ? 5 : 4);
    if (row("← Back")) step_lesson(app, -1);
    if (timed && row(view.playing ? "Pause" : "Play", "Space")) toggle_pause(app);
    if (row("Next →")) step_lesson(app, 1);
    const Topic other = view.topic == Topic::Cut ? Topic::Shortcuts : Topic::Cut;
    if (row(view.topic == Topic::Cut ? "Break it" : "The cut", nullptr, false,
            app.scene().last_cut.has_value()))
        toggle_lesson(app, other);
    if (row("Close", "Esc")) app.submit(command::Teach{});
}

}  // namespace

void lesson_panels(AppController& app, const Page& page) {
    {
        const Panel panel("Lesson", Dock::TopLeft, kWidth);
        const std::optional<Course>& course = app.session().course();
        if (course) chapter_text(app, *course);
        if (course && app.lesson().open()) ImGui::Separator();
        if (app.lesson().open()) step_text(app.lesson());
    }
    if (app.lesson().open()) values_panel(app, page);
    if (app.lesson().open()) timeline(app);
}

}  // namespace kerf
