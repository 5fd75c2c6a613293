// Marks real programs: Kerf, the model answer, that answer with one mistake each, and programs that
// misbehave.
#include <thread>

#include "app/session/actions.hpp"
#include "helpers/in_app.hpp"
#include "lesson/grading/run_slicer.hpp"
#include "simulation/commands/recording_file.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

fs::path exercise(const char* name) {
    return built_assets().exercises() / name;
}

std::string solution_with(const std::string& right, const std::string& wrong) {
    std::string text = read_file(exercise("solution.py"));
    EXPECT_NE(text.find(right), std::string::npos) << right;
    return text.replace(std::min(text.find(right), text.size()), right.size(), wrong);
}

SlicerTask task_named(const std::string& name) {
    const std::vector<GradedCase> cases = graded_cases();
    return cases
        .at(static_cast<std::size_t>(std::ranges::find(cases, name, &GradedCase::name) - cases.begin()))
        .task;
}

TEST(Grade, KerfAndTheModelAnswerHaveFullMarks) {
    const TempFolder temp;
    for (const std::string& command : {program(), "'" + exercise("solution.py").string() + "'"}) {
        const ShellResult result = temp.kerf("grade --json --timeout 60 -- " + command);
        EXPECT_EQ(result.status, 0) << result.out;
        EXPECT_EQ(parse_json(result.out)["passed"], 30);
    }
}

TEST(Grade, TheStarterIsTheModelAnswerWithoutItsSteps) {
    const auto given_parts = [](const char* name) {
        std::string text = read_file(exercise(name));
        text.erase(0, text.find("Vec = "));
        for (std::size_t at = 0; (at = text.find("\"\"\"Chapter", at)) != std::string::npos;) {
            at = text.find('\n', at);
            text.erase(at, text.find("\n\n\ndef ", at) - at);
        }
        return text;
    };
    EXPECT_EQ(given_parts("slicer.py"), given_parts("solution.py"));
    const ShellResult result =
        TempFolder().kerf("grade --timeout 60 -- python3 '" + exercise("slicer.py").string() + "'");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr("Start with sign, which is not written yet.\nChapter 1"));
}

TEST(Grade, AWrongFunctionIsBlamedWithAPicture) {
    const TempFolder temp;
    temp.put("mine.py", solution_with("not opens_to_m or ", ""));
    const ShellResult result = temp.kerf("grade --timeout 60 --save-cases out -- python3 mine.py");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr("29 of 30 cases pass"));
    EXPECT_THAT(
        result.out,
        HasSubstr("Start with bridge: Take the copy of p that opens towards m (step 6.5).\nChapter 6"));
    EXPECT_THAT(temp.shell("cat out/bridge.svg").out, HasSubstr("<polyline"));
}

TEST(Grade, AClassGetsOneTableInWhichNamesStayText) {
    const TempFolder temp;
    temp.put("=1+\"2\", é.py", solution_with("max(unused[b], key", "min(unused[b], key"));
    temp.put("broken.py", "def (");
    temp.put("._broken.py", "");
    const ShellResult result = temp.kerf("grade --timeout 60 --class . -- python3");
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(std::ranges::count(result.out, '\n'), 3);
    EXPECT_THAT(result.out, HasSubstr("\n\"'=1+\"\"2\"\", é.py\",21,"));
    EXPECT_THAT(result.out, HasSubstr(",3,\"chain: Where four segments meet"));
    EXPECT_THAT(result.out, ::testing::ContainsRegex("\"broken.py\",,0,.*SyntaxError"));
}

TEST(Grade, EachMistakeIsNamedWithItsChapter) {
    struct Mistake {
        const char* right;
        const char* wrong;
        const char* task;
        const char* kind;
        int chapter;
    };
    // clang-format off
    const std::vector<Mistake> mistakes{
        {"s = da / (da - db)", "s = 0.5", "one triangle", "not-split", 2},
        {"([(q[0], q[k], q[k + 1])", "([(q[0], q[k + 1], q[k])", "one triangle", "turned-faces", 1},
        {"for k in range(1, len(q) - 1)] for q", "for k in range(1, min(2, len(q) - 1))] for q", "one triangle", "wrong-surface", 2},
        {"plane.n) > 0", "plane.n) < 0", "a plane in a cube's top", "film", 2},
        {"return [(b, a) for (a, b), count", "return [] and [(b, a) for (a, b), count", "a cube in half", "no-cap", 3},
        {"triangle[::-1] for", "triangle for", "a cube in half", "turned-cap", 4},
        {"if is_ear(*corner, rest)", "if True", "an outline with dents", "overlapping-cap", 5},
        {"in join_holes(outlines) for", "in outlines for", "one hole", "overlapping-cap", 6},
        {"max(unused[b], key=lambda c: angle(a, b, c))", "unused[b][0]", "two outlines that touch", "overlapping-cap", 3},
        {"max(unused[b], key=lambda c: angle(a, b, c))", "unused[b][-1]", "two outlines that touch", "overlapping-cap", 3},
        {"not opens_to_m or ", "", "four holes", "overlapping-cap", 6},
        {"opens_to_m or any(", "opens_to_m or False and any(", "four holes", "overlapping-cap", 6},
        {"key=max, reverse=True", "key=max", "four holes", "overlapping-cap", 6},
        {"in join_holes(outlines) for", "in outlines if signed_area(outline) > 0 for", "one hole", "wrong-cap", 6},
        {"rest, ears = list(outline), []", "rest, ears = [b for a, b in sides(outline) if abs(dot(b.position, (1, 0, 1)) % 2) == 0], []", "a cube in half", "open-rim", 5},
        {"sorted(find_shells(half), key=volume)", "[half]", "three prongs", "wrong-count", 7},
        {"if is_inside(cavity[0][0].position, solid)", "if False", "a cavity beside the plane", "loose-cavity", 7},
        {"blend(a.uv, b.uv, s)", "a.uv", "a cube with UVs", "moved-uvs", 2},
        {"(dot(p.position, u), dot(p.position, v))", "p.position[:2]", "a cube with UVs", "stretched-uvs", 4}};
    // clang-format on
    const TempFolder temp;
    for (const auto& [right, wrong, name, kind, chapter] : mistakes) {
        const SlicerTask task = task_named(name);
        const SlicerRun run =
            run_slicer({"python3", temp.put("slicer.py", solution_with(right, wrong)).string()}, task, 60.0);
        ASSERT_EQ(run.problem, "") << kind;
        const Fault fault = first_fault(task, inspect(task, run.pieces)).value_or(Fault{});
        EXPECT_EQ(fault.kind, kind) << fault.message;
        EXPECT_EQ(static_cast<int>(fault.chapter), chapter) << kind;
    }
}

TEST(Grade, AProgramThatMisbehavesGetsAClearReason) {
    const auto problem_of = [](const std::string& script) {
        return run_slicer({"sh", "-c", script, "sh"}, task_named("one triangle"), 30.0).problem;
    };
    EXPECT_THAT(problem_of("kill -SEGV $$"), HasSubstr("crashed with signal 11"));
    EXPECT_THAT(problem_of("python3 -c '\n1 / 0'"),
                HasSubstr("exit status 1: ZeroDivisionError: division by zero (line 2"));
    EXPECT_THAT(problem_of("yes | head -c 20000000 >&2; cat"), HasSubstr("wrote no OBJ file"));
    EXPECT_THAT(problem_of("echo hello > $5/a.obj"), HasSubstr("a.obj: "));
    EXPECT_THAT(problem_of("printf 'v 0 0 0\nf 1 2 9\n' > $5/a.obj"), HasSubstr("a.obj: line 2"));
    EXPECT_THAT(problem_of("printf 'v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' > $5/a.obj"),
                HasSubstr("a.obj: line 1"));
    EXPECT_THAT(problem_of("mkfifo $5/a.obj"), HasSubstr("not an ordinary file"));
    EXPECT_THAT(problem_of("truncate -s 1G $5/a.obj"), HasSubstr("far larger"));
    EXPECT_THAT(run_slicer({"./no-such-program"}, task_named("one triangle"), 30.0).problem,
                HasSubstr("could not be started"));
}

TEST(Grade, AProgramThatHangsIsStoppedWithAllThatItStarted) {
    const TempFolder temp;
    // The lock is free again only once every process that inherited it has ended.
    const ShellResult result = temp.shell(program() +
                                          " grade --json --timeout 0.3 -- sh -c 'flock lock sleep 600 & "
                                          "wait' >marks.json; echo $?; flock -w 60 lock true");
    EXPECT_EQ(result.out, "1\n");
    EXPECT_EQ(result.status, 0);
    const Json cases = temp.json("marks.json")["cases"];
    EXPECT_THAT(cases[0]["reason"].get<std::string>(), HasSubstr("ran out of time"));
    EXPECT_THAT(cases[29]["reason"].get<std::string>(), HasSubstr("not run"));
}

TEST_F(InApp, TheLearnersSlicerRunsOnlyWhenStartedAndAgainOnEachSave) {
    const TempFolder temp;
    const fs::path file = temp.put("my slicer.py", solution_with("triangle[::-1] for", "triangle for"));
    OwnSlicer& slicer = app.own_slicer();
    const auto settle = [&] {
        for (app.update(0.0); slicer.is_running(); app.update(0.0))
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
    };
    apply(command::Show{"cube"});
    slicer.typed_line() = command_for_file(file);
    toggle_lesson(app, Topic::Slicer);
    settle();
    EXPECT_EQ(slicer.finished_runs(), 0);

    slicer.start();
    settle();
    EXPECT_EQ(slicer.result().fault.value_or(Fault{}).kind, "turned-cap");
    EXPECT_GT(std::ranges::count(app.page(1.0).overlay.lines, palette::kFault, &Overlay::Line::color), 3);
    EXPECT_FALSE(app.page(1.0).overlay.patches.empty());

    temp.put("my slicer.py", read_file(exercise("solution.py")));
    settle();
    EXPECT_EQ(slicer.finished_runs(), 2);
    EXPECT_EQ(slicer.result().items.size(), 2U);
    EXPECT_FALSE(slicer.result().fault);

    temp.put("my slicer.py", read_file(exercise("slicer.py")));
    settle();
    EXPECT_EQ(slicer.result().items.size(), 2U);
    EXPECT_EQ(std::ranges::count(slicer.result().functions, false, &FunctionMark::is_written), 18);
    EXPECT_THAT(recording_text(app.session().recording()), ::testing::Not(HasSubstr("my slicer")));
}

}  // namespace
}  // namespace kerf::test
