#include "app/session/lesson_json.hpp"

#include <fmt/format.h>
#include "app/session/course_actions.hpp"
#include "app/session/course_link.hpp"
#include "app/session/lesson_buttons.hpp"
#include "lesson/markup.hpp"
#include "simulation/commands/command_codec.hpp"

namespace kerf {
namespace {

Json list_of(const auto& items, const auto& describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(describe(item));
    return list;
}

std::string css_color(const glm::vec4& color) {
    const glm::u8vec4 bytes = to_bytes(color);
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b, bytes.a);
}

Json xy(const glm::dvec2& point) {
    return {std::round(1000.0 * point.x) / 1000.0, std::round(1000.0 * point.y) / 1000.0};
}

Json text_json(const std::string& text, const CourseStep* step = nullptr) {
    return list_of(spans_of(text), [&](const TextSpan& span) {
        Json json{{"text", span.text}};
        if (span.color) json["color"] = css_color(*span.color);
        const GlossaryEntry* entry = span.is_new && step != nullptr ? step->entry_for(span.text) : nullptr;
        if (entry != nullptr) json["meaning"] = entry->meaning;
        return json;
    });
}

Json code_json(const std::vector<std::string>& code, const std::optional<std::size_t>& lit_line) {
    return list_of(code_lines_of(code, lit_line), [](const CodeLine& line) {
        return Json{{"text", line.text}, {"isLit", line.is_lit}};
    });
}

Json overlay_json(const Overlay& overlay) {
    const auto patch = [](const Overlay::Patch& item) {
        return Json{{"points", list_of(item.corners, xy)}, {"color", css_color(item.color)}};
    };
    const auto line = [](const Overlay::Line& item) {
        return Json{{"from", xy(item.from)},
                    {"to", xy(item.to)},
                    {"color", css_color(item.color)},
                    {"width", item.width},
                    {"isArrow", item.arrow}};
    };
    const auto dot = [](const Overlay::Dot& item) {
        return Json{{"at", xy(item.at)}, {"color", css_color(item.color)}, {"radius", item.radius}};
    };
    const auto label = [](const Overlay::Label& item) {
        return Json{{"at", xy(item.at)},
                    {"text", item.text},
                    {"color", css_color(item.color)},
                    {"isCentred", item.is_centred}};
    };
    return {{"patches", list_of(overlay.patches, patch)},
            {"lines", list_of(overlay.lines, line)},
            {"dots", list_of(overlay.dots, dot)},
            {"labels", list_of(overlay.labels, label)}};
}

Json diagram_json(const Diagram& diagram) {
    return {{"overlay", overlay_json(diagram.overlay)},
            {"handles", diagram.handles},
            {"snap", diagram.snap},
            {"targets", list_of(diagram.targets, xy)},
            {"isSolid", diagram.is_solid},
            {"sliderText", diagram.slider_text},
            {"sliderMost", diagram.slider_most},
            {"choices", diagram.choices}};
}

Json values_json(const Page& page) {
    Json rows = list_of(page.legend, [](const Page::Key& key) {
        return Json{{"name", "●"}, {"text", key.meaning}, {"color", css_color(key.color)}, {"isKey", true}};
    });
    for (const auto& [name, formula, text, color] : page.values.rows())
        rows.push_back({{"name", name}, {"formula", formula}, {"text", text}, {"color", css_color(color)}});
    for (const std::string& line : page.picked)
        rows.push_back({{"name", ""}, {"text", line}, {"color", css_color(palette::kPurple)}});
    return rows;
}

Json buttons_json(const std::vector<LessonButton>& buttons) {
    return list_of(buttons, [](const LessonButton& button) {
        return Json{{"name", button.name},
                    {"label", button.label},
                    {"help", button.help},
                    {"isLit", button.is_lit},
                    {"isEnabled", button.is_enabled}};
    });
}

Json contents_json(AppController& app) {
    int number = 0;
    return list_of(app.names().chapters(), [&](const ChapterText& chapter) {
        const Json steps = list_of(chapter.steps, [](const CourseStep& step) {
            return Json{{"label", label_of(step.number)}, {"title", step.title}};
        });
        return Json{{"title", chapter.title}, {"isFinished", is_finished(app, ++number)}, {"steps", steps}};
    });
}

Json glossary_json(AppController& app) {
    return list_of(glossary_of(app.names().chapters()), [](const IndexedWord& word) {
        return Json{{"word", word.entry.word},
                    {"meaning", word.entry.meaning},
                    {"chapter", word.chapter},
                    {"label", label_of(word.step)}};
    });
}

// The learner writes from the code that the steps since the last such exercise have shown, newest first. The
// scenes between the numbered steps show what goes wrong.
Json recap_json(const Course& course) {
    Json recap = Json::array();
    for (const CourseStep& step : std::span(course.chapter.steps).first(course.step_index)) {
        if (!step.write.empty()) recap = Json::array();
        if (step.write.empty() && !step.code.empty() && (!step.figure.empty() || !step.continues))
            recap.insert(recap.begin(), Json{{"title", fmt::format("{}.{} {}", course.chapter_number,
                                                                   label_of(step.number), step.title)},
                                             {"code", code_json(step.code, step.code.size())}});
    }
    return recap;
}

Json course_json(AppController& app, const Course& course) {
    const CourseStep& step = course.step();
    const StepState& state = course.state;
    Json json{{"title", step.title},
              {"text", text_json(step.text, &step)},
              {"task", text_json(step.task)},
              {"place",
               {{"chapter", course.chapter_number},
                {"chapterTitle", course.chapter.title},
                {"label", label_of(step.number)},
                {"index", course.step_index},
                {"count", course.chapter.steps.size()}}},
              {"state",
               {{"points", list_of(state.points, xy)},
                {"clicks", state.clicks},
                {"slider", state.slider},
                {"view", xy(state.view)}}},
              {"write", step.write}};
    if (state.answer) json["state"]["answer"] = *state.answer;
    if (!step.write.empty()) json["recap"] = recap_json(course);
    if (step.question) {
        json["question"] = {
            {"ask", text_json(step.question->ask)},
            {"choices", step.question->choices},
            {"verdict", text_json(state.answer ? step.question->verdict(*state.answer) : "")}};
    }
    if (app.ui_state().course_reference == CourseReference::Contents) json["contents"] = contents_json(app);
    if (app.ui_state().course_reference == CourseReference::Glossary) json["glossary"] = glossary_json(app);
    return json;
}

// The page changes the lesson by sending back the `teach` command with other fields.
void add_lesson_controls(AppController& app, Json& json) {
    const Lesson& lesson = app.lesson();
    const Topic topic = lesson.view().topic;
    json["teach"] = write(TimedCommand{0, command::Teach{lesson.view()}});
    if (!app.session().shows_course_step() && lesson.steps().size() > 1 && topic != Topic::Shortcuts)
        json["timeline"] = {{"time", lesson.view().time}, {"end", lesson.steps().size()}};
    if (topic == Topic::Bend && lesson.step() == 0) json["t"] = app.scene().rail.t();
    if (topic != Topic::Cut && topic != Topic::Shortcuts && topic != Topic::Slicer) return;
    const TracedCut& traced = *lesson.traced();
    json["plane"] = {{"normal", write(traced.world_plane.normal)},
                     {"distance", traced.world_plane.distance},
                     {"middle", write(traced.body.motion.pose.position)},
                     {"reach", traced.size()}};
}

}  // namespace

Json lesson_json(AppController& app) {
    const Session& session = app.session();
    if (!session.is_teaching()) return nullptr;
    Json json;
    if (session.shows_course_step()) {
        json = course_json(app, *session.course());
    } else {
        const StepText& step = app.lesson().steps()[app.lesson().step()];
        json = {{"title", step.title}, {"text", text_json(step.text)}, {"source", step.function}};
    }
    const Page page = app.lesson().open() || session.shows_figure() ? app.page(1.0) : Page{};
    const LessonButtons buttons = lesson_buttons(app);
    json.update(
        {{"link", session.course() ? link_to_open_step(session) : ""},
         {"code", code_json(session.shown_code(), page.lit_line)},
         {"values", values_json(page)},
         {"offers", buttons_json(buttons.offers)},
         {"steps", buttons_json(buttons.steps)},
         {"navigation", buttons_json(buttons.navigation)},
         {"hasEditor", session.shows_own_slicer()},
         {"messages", list_of(app.notifications(), [](const Notification& one) { return one.text; })}});
    if (page.diagram) json["diagram"] = diagram_json(*page.diagram);
    if (!page.inset.empty()) json["inset"] = overlay_json(page.inset);
    if (app.lesson().open()) add_lesson_controls(app, json);
    return json;
}

void press_lesson_button(AppController& app, std::string_view name) {
    if (!app.session().is_teaching()) return;
    const LessonButtons buttons = lesson_buttons(app);
    for (const std::vector<LessonButton>* row : {&buttons.offers, &buttons.steps, &buttons.navigation}) {
        const auto found = std::ranges::find(*row, name, &LessonButton::name);
        if (found != row->end() && found->is_enabled) return found->press();
    }
}

}  // namespace kerf
