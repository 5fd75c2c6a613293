#include "app/session/best_scores.hpp"

#include "app/storage/config_file.hpp"
#include "support/platform.hpp"

namespace kerf {

struct ScoresFile {
    ScoresByMode best{};
};

void fields(auto& each, ScoresFile& scores) {
    for (std::size_t k = 0; k < scores.best.size(); ++k)
        each.optional(names_of(GameMode{})[k], scores.best[k]);
}

namespace {

ConfigFile<ScoresFile> scores_file(const fs::path& folder) {
    constexpr int kScoresVersion = 1;
    return {folder, "scores.json", kScoresVersion};
}

void raise_to(ScoresByMode& scores, const ScoresByMode& others) {
    for (std::size_t k = 0; k < scores.size(); ++k) scores[k] = std::max(scores[k], others[k]);
}

}  // namespace

void BestScores::load(const fs::path& folder) {
    stored_ = best_ = scores_file(folder).read().best;
    folder_ = folder;
}

void BestScores::start_round(const GameSetup& setup) {
    round_ = {setup, of(setup.mode)};
}

void BestScores::follow(const Game* game) {
    if (round_ && (game == nullptr || game->setup() != round_->setup)) round_.reset();
    if (round_) {
        int& best = best_[static_cast<std::size_t>(round_->setup.mode)];
        round_->points = game->status().points;
        best = std::max(best, game->status().points);
    }
    if (storing_.valid() && is_done(storing_)) wait_for_storing();
    if (!storing_.valid()) start_storing();
    if (kIsWeb) wait_for_storing();
}

void BestScores::finish() {
    wait_for_storing();
    start_storing();
    wait_for_storing();
}

// Waiting for the disk would make the game stutter, so the file is written on another thread.
void BestScores::start_storing() {
    if (std::exchange(stored_, best_) == best_) return;
    storing_ = std::async(kJobLaunch, [folder = folder_, best = best_] {
        return scores_file(folder).change([&](ScoresFile& scores) { raise_to(scores.best, best); }).best;
    });
}

// Another window may have set a record meanwhile.
void BestScores::wait_for_storing() {
    if (!storing_.valid()) return;
    raise_to(stored_, storing_.get());
    raise_to(best_, stored_);
}

}  // namespace kerf
