// The course's table of contents and its glossary.
#include <fmt/format.h>
#include "app/session/course_actions.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/rich_text.hpp"

namespace kerf {
namespace {

// Both lists return the chapter and the step that was clicked.
using StepAddress = std::optional<std::pair<int, StepNumber>>;

StepAddress contents(AppController& app, const std::vector<ChapterText>& chapters) {
    heading("Contents");
    const Course& course = *app.session().course();
    StepAddress chosen;
    for (const ChapterText& chapter : chapters) {
        const auto number = static_cast<int>(&chapter - chapters.data()) + 1;
        const char* tick = is_finished(app, number) ? "  ✓" : "";
        ImGui::SetNextItemOpen(number == course.chapter_number, ImGuiCond_Appearing);
        if (!ImGui::CollapsingHeader(fmt::format("{0}. {1}{2}###{0}", number, chapter.title, tick).c_str()))
            continue;
        if (chapter.steps.empty() &&
            ImGui::Selectable("        This chapter cannot be read. Click to see why."))
            chosen = {number, {1, 0}};
        for (const CourseStep& step : chapter.steps) {
            const std::string line =
                fmt::format("        {}.{}  {}", number, label_of(step.number), step.title);
            if (ImGui::Selectable(line.c_str(),
                                  number == course.chapter_number && step.number == course.step().number))
                chosen = {number, step.number};
        }
    }
    return chosen;
}

StepAddress glossary(const std::vector<ChapterText>& chapters) {
    heading("Glossary");
    StepAddress chosen;
    for (const auto& [entry, chapter, step] : glossary_of(chapters)) {
        const std::array<TextSpan, 3> spans{
            {{entry.word, theme::kValue},
             {"  " + entry.meaning + "  "},
             {fmt::format("{}.{}", chapter, label_of(step)), theme::kDim, true}}};
        // Only the number is a link, so that a drag elsewhere scrolls the list.
        if (rich_text(spans) == &spans.back() && ImGui::IsItemClicked()) chosen = {chapter, step};
    }
    return chosen;
}

}  // namespace

void course_reference(AppController& app) {
    const bool is_contents = app.ui_state().course_reference == CourseReference::Contents;
    place_between_panels();
    ImGui::Begin(is_contents ? "Contents" : "Glossary", nullptr,
                 (kFixedWindow & ~ImGuiWindowFlags_AlwaysAutoResize) | ImGuiWindowFlags_NoResize);
    const StepAddress chosen =
        is_contents ? contents(app, app.names().chapters()) : glossary(app.names().chapters());
    ImGui::End();
    if (chosen) open_step(app, chosen->first, chosen->second);
}

}  // namespace kerf
