#include "lesson/grading/function_marks.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "io/json/json.hpp"
#include "support/process.hpp"

namespace kerf {
namespace {

// The learner's own interpreter runs the script, with the learner's file as its argument.
std::vector<std::string> through_marking(std::vector<std::string> command, const fs::path& exercises,
                                         const char* action) {
    command.insert(command.end() - 1, {(exercises / "marking.py").string(), action});
    return command;
}

FunctionMark function_mark_of(const Json& entry) {
    FunctionMark mark{entry.at("name").get<std::string>(), entry.at("chapter").get<int>(),
                      entry.at("written").get<bool>(), entry.at("passed").get<bool>()};
    if (mark.passed || !mark.is_written) return mark;
    const auto text = [&](const char* key) { return entry.at(key).get<std::string>(); };
    mark.reason = text("reason");
    mark.example = fmt::format("Given:    {}\nExpected: {}\nYours:    {}", text("given"), text("expected"),
                               text("answer"));
    if (!text("slip").empty()) mark.example += "\n" + text("slip");
    mark.picture = text("picture");
    return mark;
}

}  // namespace

std::vector<FunctionMark> mark_functions(const std::vector<std::string>& command, const fs::path& exercises,
                                         const Progress& progress) {
    constexpr double kSeconds = 60.0;
    if (command.size() < 2 || extension_of(command.back()) != ".py") return {};
    const ProcessResult result =
        run_process(through_marking(command, exercises, "test"), kSeconds, progress, ProcessOutput::Keep);
    if (result.end != ProcessResult::End::Exited || result.status != 0) return {};
    const Json entries = Json::parse(result.output, nullptr, false);
    if (!entries.is_array()) return {};
    std::vector<FunctionMark> marks(entries.size());
    std::ranges::transform(entries, marks.begin(), function_mark_of);
    return marks;
}

std::vector<std::string> with_borrowing(std::vector<std::string> command, const fs::path& exercises) {
    return through_marking(std::move(command), exercises, "borrow");
}

const FunctionMark* first_wrong(const std::vector<FunctionMark>& marks) {
    const auto found =
        std::ranges::find_if(marks, [](const FunctionMark& mark) { return mark.is_written && !mark.passed; });
    return found == marks.end() ? nullptr : &*found;
}

}  // namespace kerf
