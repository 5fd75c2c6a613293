// The course's table of contents and its glossary.
#include <fmt/format.h>
#include "app/session/course_actions.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/rich_text.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

// Both lists return the chapter and the step that was clicked.
using StepAddress = std::optional<std::pair<int, int>>;

StepAddress contents(AppController& app, const std::vector<ChapterText>& chapters) {
    heading("Contents");
    const Course& course = *app.session().course();
    const std::vector<std::string>& names = app.names()("course");
    StepAddress chosen;
    for (int number = 1; number <= std::ssize(chapters) && number <= std::ssize(names); ++number) {
        const auto index = static_cast<std::size_t>(number - 1);
        const bool is_finished = std::ranges::count(app.progress().place().finished, names[index]) > 0;
        ImGui::SetNextItemOpen(number == course.chapter_number, ImGuiCond_Appearing);
        if (!ImGui::CollapsingHeader(
                fmt::format("{0}. {1}{2}###{0}", number, chapters[index].title, is_finished ? "  ✓" : "")
                    .c_str()))
            continue;
        if (chapters[index].steps.empty() &&
            ImGui::Selectable("        This chapter cannot be read. Click to see why."))
            chosen = {number, 1};
        int step = 0;
        for (const CourseStep& text : chapters[index].steps) {
            ++step;
            if (ImGui::Selectable(fmt::format("        {}.{}  {}", number, step, text.title).c_str(),
                                  number == course.chapter_number && step == course.step_number))
                chosen = {number, step};
        }
    }
    return chosen;
}

StepAddress glossary(const std::vector<ChapterText>& chapters) {
    heading("Glossary");
    std::map<std::string, std::pair<const GlossaryEntry*, std::pair<int, int>>> entries;
    for (const ChapterText& chapter : chapters) {
        for (const CourseStep& step : chapter.steps) {
            const std::pair<int, int> address(&chapter - chapters.data() + 1,
                                              &step - chapter.steps.data() + 1);
            for (const GlossaryEntry& entry : step.words)
                entries.try_emplace(lower_case(entry.word), &entry, address);
        }
    }
    StepAddress chosen;
    for (const auto& [key, value] : entries) {
        const auto& [entry, address] = value;
        rich_text(std::array<TextSpan, 3>{
            {{entry->word, theme::kValue},
             {"  " + entry->meaning + "  "},
             {fmt::format("{}.{}", address.first, address.second), theme::kDim, true}}});
        if (ImGui::IsItemClicked()) chosen = address;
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
