#include "lesson/course/chapter.hpp"

#include "lesson/course/figures.hpp"
#include "simulation/commands/command_codec.hpp"
#include "simulation/commands/old_commands.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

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
    each.optional("scoop", step.uses_scoop);
    each.optional("wires", step.shows_wires);
    each.optional("continues", step.continues);
    each.optional("write", step.write);
}

namespace {

constexpr int kLetters = 26;

void check_step(const CourseStep& step) {
    if (step.number.part >= kLetters) throw Error("continues: a step can have at most 26 parts");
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
        StepNumber number;
        for (std::size_t k = 0; k < chapter.steps.size(); ++k) {
            number = chapter.steps[k].continues ? StepNumber{number.step, number.part + 1}
                                                : StepNumber{number.step + 1, 0};
            chapter.steps[k].number = number;
            const Json& stored = version >= 2 ? field.json->at("steps")[k] : *field.json;
            convert_old_commands(chapter.steps[k].commands, stored.value("commands", Json()), version);
        }
    }
};

std::string Question::verdict(int choice) const {
    const std::string& right = choices[static_cast<std::size_t>(answer - 1)];
    return (choice == answer ? "{green|Right.} " : "{red|Not quite. The answer is: " + right + ".} ") +
           because;
}

// The text may have a plural, and the entry may list a function's arguments.
const GlossaryEntry* CourseStep::entry_for(std::string_view word) const {
    const auto found = std::ranges::find_if(words, [&](const GlossaryEntry& entry) {
        return lower_case(word).starts_with(lower_case(entry.word.substr(0, entry.word.find('('))));
    });
    return found == words.end() ? nullptr : &*found;
}

StepNumber ChapterText::first_scene() const {
    const auto found = std::ranges::find_if(
        steps, [](const CourseStep& step) { return step.figure.empty() && !step.continues; });
    return (found == steps.end() ? steps.front() : *found).number;
}

std::string label_of(const StepNumber& number) {
    const int letter = number.step == 0 ? number.part - 1 : number.part;
    if (letter >= kLetters) return fmt::format("{}, part {}", number.step, number.part);
    return std::to_string(number.step) + std::string(letter > 0 ? 1 : 0, static_cast<char>('a' + letter));
}

StepNumber parse_step_label(std::string_view label) {
    const int letter = !label.empty() && label.back() > 'a' && label.back() <= 'z' ? label.back() - 'a' : 0;
    const long long step = parse_integer(label.substr(0, label.size() - (letter > 0 ? 1 : 0))).value_or(-1);
    if (step < 0 || step > 1000) throw Error("expected a step such as 3 or 3b, not " + in_quotes(label));
    return {static_cast<int>(step), step == 0 ? letter + 1 : letter};
}

std::vector<IndexedWord> glossary_of(const std::vector<ChapterText>& chapters) {
    std::vector<IndexedWord> words;
    for (const ChapterText& chapter : chapters) {
        for (const CourseStep& step : chapter.steps) {
            for (const GlossaryEntry& entry : step.words)
                words.push_back({entry, static_cast<int>(&chapter - chapters.data()) + 1, step.number});
        }
    }
    const auto key = [](const IndexedWord& word) { return lower_case(word.entry.word); };
    std::ranges::stable_sort(words, {}, key);
    const auto is_same = [&](const IndexedWord& a, const IndexedWord& b) { return key(a) == key(b); };
    words.erase(std::unique(words.begin(), words.end(), is_same), words.end());
    return words;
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
