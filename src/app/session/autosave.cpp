#include "app/session/autosave.hpp"

#include <fmt/chrono.h>
#include <algorithm>
#include <chrono>
#include <ctime>
#include <random>
#include "support/file_transaction.hpp"
#include "support/platform.hpp"

namespace kerf {
namespace {

constexpr double kSecondsBetweenSaves = 2.0;

std::vector<fs::path> files_ending_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    return files;
}

// A run that is killed while it saves leaves a temporary file. A young one may belong to a run that is alive.
void remove_old_saves(const fs::path& folder) {
    std::error_code error;
    const std::vector<fs::path> saves = list_autosaves(folder);
    for (std::size_t k = Autosave::kRunsKept; k < saves.size(); ++k) fs::remove(saves[k], error);
    for (const fs::path& part : files_ending_in(folder, ".part")) {
        if (fs::last_write_time(part, error) < fs::file_time_type::clock::now() - std::chrono::minutes(1))
            fs::remove(part, error);
    }
}

bool is_in_motion(const Scene& scene) {
    return std::ranges::any_of(scene.bodies.all(), [](const Body& body) { return !body.motion.asleep; });
}

}  // namespace

fs::path autosave_folder(const Assets& assets) {
    return assets.user().empty() ? fs::path() : assets.user() / "autosaves";
}

std::vector<fs::path> list_autosaves(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    std::error_code error;
    for (const fs::path& file : files_ending_in(folder, kBoardExtension))
        dated.emplace_back(fs::last_write_time(file, error), file);
    std::ranges::sort(dated, std::greater());
    std::vector<fs::path> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& entry) { return entry.second; });
    return files;
}

Autosave::Autosave(AppController& app)
    : app_(&app),
      file_(autosave_folder(app.session().assets()) /
            fmt::format("{:%Y-%m-%d-%H%M%S}-{:04x}{}", fmt::localtime(std::time(nullptr)),
                        std::random_device()() & 0xFFFFU, kBoardExtension)) {}

void Autosave::update(double seconds) {
    if (saving_.valid() && !is_done(saving_)) return;
    wait_for_saving();
    seconds_to_next_ -= seconds;
    const Session& session = app_->session();
    const bool has_settled = saved_in_motion_ && !session.is_visiting() && !is_in_motion(session.scene());
    if (seconds_to_next_ <= 0.0 && (session.revision() != saved_revision_ || has_settled)) start_saving();
}

void Autosave::finish() {
    wait_for_saving();
    if (app_->session().revision() > 0) start_saving();
    wait_for_saving();
}

void Autosave::start_saving() {
    const Session& session = app_->session();
    std::optional<SavedBoard> saved = session.board_to_save();
    saved_revision_ = session.revision();
    saved_in_motion_ = is_in_motion(session.scene());
    seconds_to_next_ = kSecondsBetweenSaves;
    if (!saved || !file_.has_parent_path()) return;
    saving_ = std::async(kJobLaunch, [file = file_, board = std::move(*saved)] {
        save_file(file, board_bytes(board));
        remove_old_saves(file.parent_path());
    });
}

void Autosave::wait_for_saving() {
    try {
        if (saving_.valid()) saving_.get();
    } catch (const std::exception& error) {
        app_->notify_error(std::string("the board could not be saved automatically: ") + error.what());
    }
}

}  // namespace kerf
