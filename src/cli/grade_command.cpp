// `kerf grade`: marks a learner's slicer on the graded cases.
#include <fmt/format.h>
#include "cli/command_output.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "io/json/json.hpp"
#include "lesson/grading/first_fault.hpp"
#include "lesson/grading/function_marks.hpp"
#include "lesson/grading/run_slicer.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

struct GradeArguments {
    std::vector<std::string> command;
    double seconds = 5.0;
    std::string save_cases;
    std::string folder;
    bool json = false;
    bool force = false;
};

struct Mark {
    std::string name;
    std::optional<Fault> fault;
};

struct Marks {
    std::vector<FunctionMark> functions;
    std::vector<Mark> cases;

    [[nodiscard]] auto functions_passed() const {
        return std::ranges::count(functions, true, &FunctionMark::passed);
    }
    [[nodiscard]] auto cases_passed() const {
        return std::ranges::count_if(cases, [](const Mark& mark) { return !mark.fault; });
    }
};

struct Advice {
    std::string what;
    int chapter = 1;
};

// A function's test names the cause, while a case can only guess it from the pieces.
std::optional<Advice> advice_for(const Marks& marks) {
    if (const FunctionMark* wrong = first_wrong(marks.functions))
        return Advice{wrong->name + ": " + wrong->reason, wrong->chapter};
    for (const FunctionMark& mark : marks.functions) {
        if (!mark.is_written) return Advice{mark.name + ", which is not written yet", mark.chapter};
    }
    for (const auto& [name, fault] : marks.cases) {
        if (fault)
            return Advice{fmt::format("\"{}\": {}", name, fault->message), static_cast<int>(fault->chapter)};
    }
    return std::nullopt;
}

void add_options(CLI::App& command, GradeArguments& to) {
    add_json(command, to.json);
    command.add_option("--timeout", to.seconds, "The time for each case (default 5)")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.05, 3600.0));
    command
        .add_option("--save-cases", to.save_cases,
                    "Write each case's model and plane here, and a picture of each function that fails")
        ->type_name("DIR");
    command
        .add_option("--class", to.folder,
                    "Mark each Python file in this folder with COMMAND, and print a CSV table")
        ->type_name("DIR")
        ->check(CLI::ExistingDirectory)
        ->excludes("--json", "--save-cases");
    add_force(command, to.force);
    command
        .add_option("COMMAND", to.command,
                    "After --, the program and its first arguments. It is given: cut MODEL.obj "
                    "--plane=NX,NY,NZ,D --out DIR")
        ->required();
    command.positionals_at_end();
}

std::vector<Mark> mark_cases(const std::vector<std::string>& command, double seconds,
                             const std::vector<GradedCase>& cases, const Progress& progress) {
    // A program that has never finished is given up, so that a class does not wait for it 30 times.
    constexpr std::size_t kPatience = 3;
    std::vector<Mark> marks;
    std::size_t time_outs = 0;
    for (const GradedCase& graded : cases) {
        if (time_outs == kPatience) {
            marks.push_back(
                {graded.name,
                 Fault{"timeout",
                       fmt::format("not run, because the program ran out of time on the first {} cases",
                                   kPatience),
                       graded.chapter}});
            continue;
        }
        const float fraction = static_cast<float>(marks.size()) / static_cast<float>(cases.size());
        const SlicerRun run = run_slicer(
            command, graded.task, seconds,
            [&](std::string_view /*doing*/, float /*waited*/) { progress(graded.name, fraction); });
        if (run.timed_out && time_outs == marks.size()) ++time_outs;
        marks.push_back(
            {graded.name, run.problem.empty()
                              ? first_fault(graded.task, inspect(graded.task, run.pieces))
                              : Fault{run.timed_out ? "timeout" : "no-result", run.problem, graded.chapter}});
    }
    return marks;
}

void print_json(const Marks& marks) {
    Json cases = Json::array();
    for (const auto& [name, fault] : marks.cases) {
        cases.push_back({{"name", name}, {"passed", !fault}});
        if (fault)
            cases.back().update({{"fault", fault->kind},
                                 {"reason", fault->message},
                                 {"chapter", static_cast<int>(fault->chapter)}});
    }
    Json functions = Json::array();
    for (const FunctionMark& mark : marks.functions) {
        functions.push_back({{"name", mark.name},
                             {"chapter", mark.chapter},
                             {"written", mark.is_written},
                             {"passed", mark.passed}});
        if (!mark.reason.empty())
            functions.back().update({{"reason", mark.reason}, {"example", mark.example}});
    }
    fmt::print("{}\n", pretty({{"passed", marks.cases_passed()},
                               {"total", marks.cases.size()},
                               {"cases", cases},
                               {"functions", functions}}));
}

void print_text(const Marks& marks) {
    for (const Mark& mark : marks.cases) {
        const auto number = &mark - marks.cases.data() + 1;
        if (!mark.fault) fmt::print("{:2}  pass  {}\n", number, mark.name);
        if (mark.fault)
            fmt::print("{:2}  FAIL  {}: {}{}\n", number, mark.name, mark.fault->message,
                       marks.functions_passed() < std::ssize(marks.functions)
                           ? ""
                           : fmt::format(" (chapter {})", static_cast<int>(mark.fault->chapter)));
    }
    fmt::print("\n{} of {} cases pass.\n", marks.cases_passed(), marks.cases.size());
    if (!marks.functions.empty()) fmt::print("\n");
    for (const FunctionMark& mark : marks.functions) {
        if (mark.is_written)
            fmt::print("    {}  {}{}{}\n", mark.passed ? "pass" : "FAIL", mark.name, mark.passed ? "" : ": ",
                       mark.reason);
    }
    if (!marks.functions.empty())
        fmt::print("{} of {} functions pass.\n\n", marks.functions_passed(), marks.functions.size());
    const std::optional<Advice> advice = advice_for(marks);
    if (advice)
        fmt::print("Start with {0}.\nChapter {1} explains this: kerf --chapter {1}\n", advice->what,
                   advice->chapter);
    if (const FunctionMark* wrong = first_wrong(marks.functions))
        fmt::print("\n{}\nFor a picture of this, add --save-cases DIR, and open DIR/{}.svg.\n",
                   wrong->example, wrong->name);
}

// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
std::string csv_text(std::string_view text) {
    std::string cell = trimmed(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

void add_case_files(const fs::path& folder, const std::vector<GradedCase>& cases, FileTransaction& files) {
    for (const GradedCase& graded : cases) {
        files.add(folder / fmt::format("case-{:02}.obj", &graded - cases.data() + 1),
                  fmt::format("# {}\n# {}\n{}", graded.name, plane_flag(graded.task.plane),
                              obj_text_of(graded.task)));
    }
}

Marks mark_program(const std::vector<std::string>& command, double seconds, const Assets& assets,
                   const Progress& progress) {
    return {mark_functions(command, assets.exercises(), progress),
            mark_cases(command, seconds, graded_cases(), progress)};
}

void mark_class(const GradeArguments& arguments, const Assets& assets, const Progress& progress) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(arguments.folder)) {
        // A Mac puts a hidden file with the same ending beside each one in a zip.
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (entry.is_regular_file() && extension_of(entry.path()) == ".py" && !is_hidden)
            files.push_back(entry.path());
    }
    if (files.empty()) throw FileError(arguments.folder, "this folder has no Python file");
    std::ranges::sort(files);
    // The byte order mark tells Excel that the names are UTF-8.
    fmt::print(
        "\xEF\xBB\xBF"
        "file,functions passed,cases passed,chapter,first fault\n");
    for (const fs::path& file : files) {
        std::vector<std::string> command = arguments.command;
        command.push_back(fs::absolute(file).string());
        const Marks marks = mark_program(command, arguments.seconds, assets, progress);
        const std::optional<Advice> advice = advice_for(marks);
        fmt::print("{},{},{},{},{}\n", csv_text(file.lexically_relative(arguments.folder).generic_string()),
                   marks.functions.empty() ? "" : std::to_string(marks.functions_passed()),
                   marks.cases_passed(), advice ? std::to_string(advice->chapter) : "",
                   advice ? csv_text(advice->what) : "");
    }
}

void run(const GradeArguments& arguments, const Assets& assets) {
    CommandOutput output(arguments.force);
    if (!arguments.folder.empty()) return mark_class(arguments, assets, output.progress());
    if (!arguments.save_cases.empty()) add_case_files(arguments.save_cases, graded_cases(), output.files());
    const Marks marks = mark_program(arguments.command, arguments.seconds, assets, output.progress());
    for (const FunctionMark& mark : marks.functions) {
        if (!arguments.save_cases.empty() && !mark.picture.empty())
            output.files().add(fs::path(arguments.save_cases) / (mark.name + ".svg"), mark.picture);
    }
    output.commit();
    (arguments.json ? print_json : print_text)(marks);
    if (advice_for(marks)) throw AlreadyReported();
}

}  // namespace

Subcommand grade_command() {
    return make_subcommand<GradeArguments>(
        "grade", "Mark a slicer that a learner has written, in any language", add_options, run);
}

}  // namespace kerf
