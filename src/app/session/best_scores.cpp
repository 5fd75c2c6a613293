#include "app/session/best_scores.hpp"

#include "io/json/schema.hpp"
#include "support/file_transaction.hpp"

namespace kerf {

constexpr int kScoresVersion = 1;

struct ScoresFile {
    ScoresByMode best{};
};

void fields(auto& each, ScoresFile& scores) {
    for (std::size_t k = 0; k < scores.best.size(); ++k)
        each.optional(names_of(GameMode{})[k], scores.best[k]);
}

namespace {

ScoresByMode read_scores(const fs::path& file) {
    std::error_code error;
    if (!fs::exists(file, error)) return {};
    return read_file_as<ScoresFile>(file, kScoresVersion, [](const ScoresFile&) {}).best;
}

}  // namespace

void BestScores::load(const fs::path& folder) {
    if (folder.empty()) return;
    best_ = read_scores(folder / "scores.json");
    file_ = folder / "scores.json";
}

void BestScores::start_round(const GameSetup& setup) {
    store();
    round_ = {setup, of(setup.mode)};
}

void BestScores::follow(const Scene& scene) {
    if (!round_) return;
    const GameStatus* status = scene.game == round_->setup ? scene.game_status() : nullptr;
    if (status != nullptr) round_->points = status->points;
    if (status == nullptr || status->ended) store();
    if (status == nullptr) round_.reset();
}

void BestScores::store() {
    if (!round_ || round_->points <= of(round_->setup.mode)) return;
    best_[static_cast<std::size_t>(round_->setup.mode)] = round_->points;
    if (file_.empty()) return;
    // Another window may have set a record meanwhile.
    ScoresFile scores{read_scores(file_)};
    for (std::size_t k = 0; k < best_.size(); ++k)
        scores.best[k] = best_[k] = std::max(best_[k], scores.best[k]);
    save_file(file_, write_versioned(write(scores), kScoresVersion));
}

}  // namespace kerf
