#include "lesson/course/chapter.hpp"

#include "lesson/course/figures.hpp"
#include "simulation/commands/command_codec.hpp"
#include "simulation/commands/old_commands.hpp"

namespace kerf {

void fields(FieldReader& each, Question& question) {
    each.required("ask", question.ask);
    each.required("choices", question.choices);
    each.required("answer", question.answer);
    each.required("because", question.because);
}

void fields(FieldReader& each, GlossaryEntry& entry) {
    each.required("word", entry.word);
    each.required("meaning", entry.meaning);
}

void fields(FieldReader& each, CourseStep& step) {
    each.required("title", step.title);
    each.required("text", step.text);
    each.optional("try", step.task);
    each.optional("code", step.code);
    each.optional("words", step.words);
    each.optional("question", step.question);
    each.optional("figure", step.figure);
    each.optional("points", step.start.points);
    each.optional("slider", step.start.slider);
    each.optional("view", step.start.view);
    each.optional("commands", step.commands);
    each.optional("knife", step.uses_knife);
}

namespace {

void check_step(const CourseStep& step) {
    if (!step.figure.empty()) check_figure(step.figure, step.start);
    if (step.question &&
        (step.question->answer < 1 || step.question->answer > std::ssize(step.question->choices)))
        throw Error("question.answer: it must be the number of a choice, counted from 1");
}

}  // namespace

template <>
struct JsonCodec<ChapterText> {
    static void read(const Field& field, ChapterText& chapter) {
        FieldReader each(field);
        each.required("title", chapter.title);
        const Json& version = field.json->at("version");
        if (version >= 2) {
            each.required("steps", chapter.steps);
        } else {
            CourseStep& only = chapter.steps.emplace_back();
            only.title = chapter.title;
            each.required("idea", only.text);
            each.required("try", only.task);
            each.required("commands", only.commands);
        }
        each.finish();
        for (std::size_t k = 0; k < chapter.steps.size(); ++k) {
            const Json& stored = version >= 2 ? field.json->at("steps")[k] : *field.json;
            convert_old_commands(chapter.steps[k].commands, stored.value("commands", Json()), version);
        }
    }
};

int ChapterText::first_scene() const {
    const auto found =
        std::ranges::find_if(steps, [](const CourseStep& step) { return step.figure.empty(); });
    return found == steps.end() ? 1 : static_cast<int>(found - steps.begin()) + 1;
}

ChapterText read_chapter(const fs::path& file) {
    constexpr int kChapterVersion = 3;
    return read_file_as<ChapterText>(file, kChapterVersion, [](const ChapterText& chapter) {
        if (chapter.steps.empty()) throw Error("steps: a chapter needs at least one");
        for (const CourseStep& step : chapter.steps) {
            try {
                check_step(step);
            } catch (const Error& error) {
                throw Error(fmt::format("steps[{}].{}", &step - chapter.steps.data(), error.what()));
            }
        }
    });
}

std::vector<ChapterText> read_course(const Assets& assets) {
    std::vector<ChapterText> chapters;
    for (const std::string& name : assets.names("course")) {
        try {
            chapters.push_back(read_chapter(assets.resolve("course", name)));
        } catch (const FileError&) {
            // The learner is told what is wrong with it when they open it.
            chapters.push_back({name, {}});
        }
    }
    return chapters;
}

}  // namespace kerf
