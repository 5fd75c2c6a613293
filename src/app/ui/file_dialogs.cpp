// The file browser, and the questions whether to replace a file and whether to quit without saving.
#include <fmt/format.h>
#include "app/session/host.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/panels.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

bool begin_dialog(const char* name, float width) {
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    if (!ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos(im(window / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(width), 0.95F * window.x), 0.0F});
    return ImGui::BeginPopupModal(
        name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize);
}

std::string size_text(std::uintmax_t bytes) {
    const double kilobytes = static_cast<double>(bytes) / 1000.0;
    return kilobytes < 1000.0 ? fmt::format("{:.0f} kB", std::ceil(kilobytes))
                              : fmt::format("{:.1f} MB", kilobytes / 1000.0);
}

void place_buttons(FileBrowser& browser) {
    ButtonRow row(3);
    if (row("Up", "The folder that holds this one")) browser.go_to(browser.folder().parent_path());
    if (row("Home")) browser.go_to(home_folder());
    if (row("Working folder", "Where Kerf was started, and where exports go")) browser.go_to(".");
}

// Returns whether the entry was clicked. Its name is drawn apart, because ImGui reads ## in a label as
// markup.
bool entry_row(const FolderEntry& entry, bool is_chosen) {
    ImGui::PushID(entry.name.c_str());
    const bool clicked = ImGui::Selectable(
        "", is_chosen, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
    ImGui::PopID();
    ImGui::SameLine(em(0.8F));
    ImGui::TextColored(im(entry.is_folder ? theme::kValue : theme::kText), "%s%s",
                       printable(entry.name).c_str(), entry.is_folder ? "/" : "");
    if (entry.is_folder) return clicked;
    const std::string size = size_text(entry.bytes);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(size.c_str()).x - em(0.3F));
    ImGui::TextDisabled("%s", size.c_str());
    return clicked;
}

// Returns whether the typed name is to be accepted, as it is after a double click.
bool entry_list(FileBrowser& browser) {
    std::optional<FolderEntry> clicked;
    ImGui::BeginChild("Entries", {0.0F, std::min(em(17.0F), 0.45F * ImGui::GetIO().DisplaySize.y)}, true);
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(browser.entries().size()));
    while (visible.Step()) {
        for (int k = visible.DisplayStart; k < visible.DisplayEnd; ++k) {
            const FolderEntry& entry = browser.entries()[static_cast<std::size_t>(k)];
            if (entry_row(entry, entry.name == browser.typed_name())) clicked = entry;
        }
    }
    if (browser.entries().empty()) caption("There is nothing of this kind here.");
    ImGui::EndChild();
    if (!clicked) return false;
    if (!clicked->is_folder) browser.typed_name() = clicked->name;
    if (clicked->is_folder && ImGui::IsMouseDoubleClicked(0)) browser.go_to(browser.folder() / clicked->name);
    return !clicked->is_folder && ImGui::IsMouseDoubleClicked(0);
}

void use_chosen_file(AppController& app, FilePurpose purpose, const fs::path& file) {
    app.ui_state().last_folder = file.parent_path();
    if (purpose == FilePurpose::Open) return open_file(app, file.string());
    if (is_for_saving(purpose)) return save_or_ask(app, {purpose, file});
    app.own_slicer().typed_line() = command_for_file(file);
    app.own_slicer().start();
}

// Returns whether the dialog stays open.
bool browse(AppController& app, FileBrowser& browser) {
    heading(
        std::array{"Open", "Save the board", "Save the track",
                   "Choose your slicer, which Kerf will run"}[static_cast<std::size_t>(browser.purpose())]);
    bool accepts = false;
    // A download has only a name.
    if (!saves_as_downloads()) {
        place_buttons(browser);
        caption(printable(browser.folder().string()));
        accepts = entry_list(browser);
    }
    // The name keeps the keyboard whenever the mouse is not in use.
    const std::string id = label_control("Name");
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    accepts =
        text_field(id.c_str(), saves_as_downloads() ? "a name" : "a name or a path", browser.typed_name()) ||
        accepts;
    if (!browser.problem().empty()) paragraph(browser.problem(), theme::kError);
    ButtonRow row(2);
    if (row("Cancel", "Esc")) return false;
    accepts = row(std::array{"Open", "Save", "Save", "Run"}[static_cast<std::size_t>(browser.purpose())],
                  "Enter", true) ||
              accepts;
    const std::optional<fs::path> file = accepts ? browser.accept() : std::nullopt;
    if (file) use_chosen_file(app, browser.purpose(), *file);
    return !file;
}

// Returns whether the dialog stays open.
bool ask_to_replace(AppController& app, const SaveTarget& target, Landmarks& landmarks) {
    heading("Replace this file?");
    paragraph(printable(target.file.string()));
    caption("It already exists, and holds something else, or has changed since you opened it.");
    ButtonRow row(3);
    const bool cancels = row("Cancel", "Esc");
    const bool renames = row("Another name", nullptr, true);
    const bool replaces = row("Replace");
    note_landmark(landmarks, "replace");
    if (renames)
        app.try_or_notify([&] { app.ui_state().browser.emplace(target.purpose, unused_name(target.file)); });
    if (replaces) save_and_replace(app, target);
    return !cancels && !renames && !replaces;
}

void ask_to_quit(AppController& app, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    heading("Your work is not saved");
    paragraph(ui_state.quit_problem, theme::kError);
    caption("Save the board in another place, or make room and try again.");
    other_board_advice(app);
    ButtonRow row(4);
    if (row("Stay", "Esc")) ui_state.quitting = Quitting::No;
    if (row("Save as", nullptr, true)) {
        ui_state.quitting = Quitting::No;
        choose_file(app, FilePurpose::SaveBoard);
    }
    note_landmark(landmarks, "save_before_quitting");
    if (row("Try again")) ui_state.quitting = Quitting::Asked;
    if (row("Quit anyway")) ui_state.quitting = Quitting::Insisted;
    note_landmark(landmarks, "quit_anyway");
}

}  // namespace

// A popup that is no longer drawn is closed by ImGui in the next frame.
void file_dialogs(AppController& app, Landmarks& landmarks) {
    UiState& ui_state = app.ui_state();
    if (ui_state.quitting == Quitting::Refused && begin_dialog("Quit", 32.0F)) {
        ask_to_quit(app, landmarks);
        ImGui::EndPopup();
    } else if (ui_state.to_replace && begin_dialog("Replace", 26.0F)) {
        if (!ask_to_replace(app, *ui_state.to_replace, landmarks)) ui_state.to_replace.reset();
        ImGui::EndPopup();
    } else if (ui_state.browser && begin_dialog("Files", 34.0F)) {
        if (!browse(app, *ui_state.browser)) ui_state.browser.reset();
        ImGui::EndPopup();
    }
}

}  // namespace kerf
