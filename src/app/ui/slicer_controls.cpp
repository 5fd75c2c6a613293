// The controls with which a learner names their own slicer, and what Kerf says of its pieces.
#include <fmt/format.h>
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "support/file_transaction.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

void copy_starter(AppController& app) {
    const fs::path file = fs::absolute(unused_name("slicer.py"));
    save_file(file, read_file(app.session().assets().exercises() / "slicer.py"));
    app.notify("Saved " + printable(file.string()) + ". Open it in an editor.");
    app.own_slicer().typed_line() = command_for_file(file);
    app.own_slicer().start();
}

void function_verdict(const std::vector<FunctionMark>& marks) {
    if (const FunctionMark* wrong = first_wrong(marks)) {
        paragraph(fmt::format("{}: {}.", wrong->name, wrong->reason), theme::kError);
        return paragraph(wrong->example);
    }
    if (marks.empty()) return;
    const auto next = std::ranges::find(marks, false, &FunctionMark::is_written);
    paragraph(fmt::format(
        "You have {} of {} functions right{}.", std::ranges::count(marks, true, &FunctionMark::passed),
        marks.size(), next == marks.end() ? "" : ", and the rest are borrowed. Next, write " + next->name));
}

void verdict(const OwnSlicer& slicer) {
    const SlicerResult& result = slicer.result();
    if (!slicer.has_started())
        return caption(
            "Press New for a Python file to open in your editor, or type the command that runs your slicer.");
    caption(slicer.is_running() ? "Running..." : "It runs again when you save it.");
    if (!slicer.has_result()) return;
    function_verdict(result.functions);
    if (slicer.result_cut() == nullptr && result.problem.empty()) return;
    paragraph(verdict_on_pieces(result),
              result.problem.empty() && !result.fault ? palette::kGreen : theme::kError);
    // The tests of the functions name the cause, while the pieces only hint at it.
    if (result.fault && result.functions.empty())
        paragraph(fmt::format("See chapter {}.", static_cast<int>(result.fault->chapter)));
}

}  // namespace

void slicer_controls(AppController& app) {
    OwnSlicer& slicer = app.own_slicer();
    if (text_field("#command", "python3 slicer.py", slicer.typed_line())) slicer.start();
    ButtonRow row(3);
    if (row("Run", nullptr, false, !slicer.typed_line().empty())) slicer.start();
    if (row("Choose...", "Run a program that you pick in the file browser"))
        choose_file(app, FilePurpose::ChooseSlicer);
    if (row("New", "Copy the Python starter into the working folder, and run it"))
        app.try_or_notify([&] { copy_starter(app); });
    verdict(slicer);
    ImGui::Separator();
}

}  // namespace kerf
