// `kerf grade`: marks a learner's slicer on the graded cases.
#include <fmt/format.h>
#include "cli/command_output.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "io/json/json.hpp"
#include "lesson/grading/first_fault.hpp"
#include "lesson/grading/run_slicer.hpp"

namespace kerf {
namespace {

struct GradeArguments {
    std::vector<std::string> command;
    double seconds = 5.0;
    std::string save_cases;
    bool json = false;
    bool force = false;
};

struct Mark {
    std::string name;
    std::optional<Fault> fault;
};

void add_options(CLI::App& command, GradeArguments& to) {
    add_json(command, to.json);
    command.add_option("--timeout", to.seconds, "The time for each case (default 5)")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.05, 3600.0));
    command
        .add_option("--save-cases", to.save_cases,
                    "Write each case's model and plane here, to try them by hand")
        ->type_name("DIR");
    add_force(command, to.force);
    command
        .add_option("COMMAND", to.command,
                    "After --, the program and its first arguments. It is given: cut MODEL.obj "
                    "--plane=NX,NY,NZ,D --out DIR")
        ->required();
    command.positionals_at_end();
}

std::vector<Mark> mark_all(const GradeArguments& arguments, const std::vector<GradedCase>& cases,
                           const Progress& progress) {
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
            arguments.command, graded.task, arguments.seconds,
            [&](std::string_view /*doing*/, float /*waited*/) { progress(graded.name, fraction); });
        if (run.timed_out && time_outs == marks.size()) ++time_outs;
        marks.push_back(
            {graded.name, run.problem.empty()
                              ? first_fault(graded.task, inspect(graded.task, run.pieces))
                              : Fault{run.timed_out ? "timeout" : "no-result", run.problem, graded.chapter}});
    }
    return marks;
}

void print_json(const std::vector<Mark>& marks, std::size_t passed) {
    Json cases = Json::array();
    for (const auto& [name, fault] : marks) {
        cases.push_back({{"name", name}, {"passed", !fault}});
        if (fault)
            cases.back().update({{"fault", fault->kind},
                                 {"reason", fault->message},
                                 {"chapter", static_cast<int>(fault->chapter)}});
    }
    fmt::print("{}\n", pretty({{"passed", passed}, {"total", marks.size()}, {"cases", cases}}));
}

void print_text(const std::vector<Mark>& marks, std::size_t passed) {
    for (const Mark& mark : marks) {
        const auto number = &mark - marks.data() + 1;
        if (!mark.fault) fmt::print("{:2}  pass  {}\n", number, mark.name);
        if (mark.fault)
            fmt::print("{:2}  FAIL  {}: {} (chapter {})\n", number, mark.name, mark.fault->message,
                       static_cast<int>(mark.fault->chapter));
    }
    fmt::print("\n{} of {} cases pass.\n", passed, marks.size());
    const auto first = std::ranges::find_if(marks, [](const Mark& mark) { return mark.fault.has_value(); });
    if (first != marks.end())
        fmt::print("Start with \"{0}\": {1}.\nChapter {2} explains this: kerf --chapter {2}\n", first->name,
                   first->fault->message, static_cast<int>(first->fault->chapter));
}

void add_case_files(const fs::path& folder, const std::vector<GradedCase>& cases, FileTransaction& files) {
    for (const GradedCase& graded : cases) {
        files.add(folder / fmt::format("case-{:02}.obj", &graded - cases.data() + 1),
                  fmt::format("# {}\n# {}\n{}", graded.name, plane_flag(graded.task.plane),
                              obj_text_of(graded.task)));
    }
}

void run(const GradeArguments& arguments, const Assets& /*assets*/) {
    const std::vector<GradedCase> cases = graded_cases();
    CommandOutput output(arguments.force);
    if (!arguments.save_cases.empty()) add_case_files(arguments.save_cases, cases, output.files());
    const std::vector<Mark> marks = mark_all(arguments, cases, output.progress());
    output.commit();
    const auto passed =
        static_cast<std::size_t>(std::ranges::count_if(marks, [](const Mark& mark) { return !mark.fault; }));
    (arguments.json ? print_json : print_text)(marks, passed);
    if (passed < marks.size()) throw AlreadyReported();
}

}  // namespace

Subcommand grade_command() {
    return make_subcommand<GradeArguments>(
        "grade", "Mark a slicer that a learner has written, in any language", add_options, run);
}

}  // namespace kerf
