#include "app/storage/autosave.hpp"

#include <algorithm>
#include "io/image_file.hpp"
#include "support/base64.hpp"

namespace kerf {
namespace {

bool is_in_motion(const Scene& scene) {
    return !scene.activities.empty() ||
           std::ranges::any_of(scene.bodies.all(), [](const Body& body) { return !body.motion.asleep; });
}

bool is_only_here(const std::pair<const std::shared_ptr<Document>, std::size_t>& edited) {
    return edited.first->saved_revision != edited.second;
}

std::string title_for(const Board& board) {
    return title_of(board.document->file.empty() ? board.origin.name : board.document->file);
}

}  // namespace

Autosave::Autosave(Session& session) : session_(&session), boards_(session.assets().user()) {}

Autosave::~Autosave() {
    session_->on_board_replaced = nullptr;
}

void Autosave::start() {
    first_revision_ = seen_revision_ = session_->revision();
    has_unsaved_action_ = true;
    session_->on_board_replaced = [this](SavedBoard saved) { enqueue(std::move(saved)); };
}

void Autosave::enqueue(SavedBoard saved) {
    const Board& board = saved.board;
    const Involvement unedited =
        session_->revision() == first_revision_ ? Involvement::Shown : Involvement::Opened;
    // Boards are ordered by their times, so no two may have the same one.
    latest_time_ = std::max(seconds_since_1970(), latest_time_ + 0.001);
    KeptBoard kept{.id = board.is_edited ? board.document->id : unedited_id_,
                   .involvement = board.is_edited ? Involvement::Edited : unedited,
                   .time = latest_time_,
                   .title = title_for(board),
                   .picture = pictures_[board.document->id]};
    std::erase_if(waiting_, [&](const Save& save) { return save.kept.id == kept.id; });
    if (board.is_edited) edited_[board.document] = session_->revision();
    has_new_save_ = true;
    waiting_.push_back({std::move(kept), std::move(saved)});
}

void Autosave::enqueue_present_board() {
    if (std::optional<SavedBoard> saved = session_->board_to_save()) enqueue(std::move(*saved));
    seconds_since_save_ = 0.0;
}

// A train that keeps running never lets the pieces rest, so the wait for that is limited.
bool Autosave::is_refresh_due() const {
    constexpr double kShortestWait = 0.7;
    constexpr double kLongestWait = 6.0;
    return needs_refresh_ && shows_board() && seconds_since_change_ > kShortestWait &&
           (seconds_since_change_ > kLongestWait || !is_in_motion(session_->scene()));
}

void Autosave::advance(double seconds) {
    constexpr double kSecondsBetweenRetries = 3.0;
    if (!first_revision_) return;
    seconds_since_save_ += seconds;
    seconds_since_change_ += seconds;
    if (const Camera& camera = session_->scene().camera;
        shows_board() && std::exchange(seen_camera_, camera) != camera) {
        seconds_since_change_ = 0.0;
        needs_refresh_ = seen_revision_ != first_revision_;
    }
    // A refresh is saved one frame after it falls due, since that frame gives the picture.
    if (std::exchange(is_refreshing_, is_refresh_due()) ||
        (failure_ && seconds_since_save_ > kSecondsBetweenRetries))
        enqueue_present_board();
    needs_refresh_ = needs_refresh_ && !is_refreshing_;
    wants_picture_ = wants_picture_ || is_refreshing_;
    save_actions();
}

void Autosave::save_actions() {
    constexpr double kSecondsBetweenSavesOfDrag = 1.0;
    if (!first_revision_) return;
    if (std::exchange(seen_revision_, session_->revision()) != session_->revision()) {
        has_unsaved_action_ = needs_refresh_ = true;
        seconds_since_change_ = 0.0;
    }
    const bool is_dragging = session_->is_grouping() || session_->scene().gesture;
    if (has_unsaved_action_ && (!is_dragging || seconds_since_save_ > kSecondsBetweenSavesOfDrag)) {
        enqueue_present_board();
        has_unsaved_action_ = is_dragging;
        wants_picture_ = true;
    }
    if (job_.valid() && !is_done(job_)) return;
    wait_for_saving();
    if (waiting_.empty() && !BoardStorage::is_writing()) edited_.clear();
    if (has_new_save_) start_saving();
    if (kIsWeb) wait_for_saving();  // A page has no other thread, and may be closed before its next frame.
}

void Autosave::finish() {
    if (!first_revision_) return;
    wait_for_saving();
    enqueue_present_board();
    start_saving();
    wait_for_saving();
}

void Autosave::set_picture(const Image& picture) {
    pictures_[session_->scene().document->id] = to_base64(encode_jpeg(picture));
    wants_picture_ = false;
}

std::optional<std::string> Autosave::problem() const {
    if (std::ranges::none_of(edited_, is_only_here)) return std::nullopt;
    return failure_ ? failure_ : BoardStorage::late_failure();
}

bool Autosave::is_other_board_unsaved() const {
    return std::ranges::any_of(edited_, [&](const auto& edited) {
        return edited.first != session_->scene().document && is_only_here(edited);
    });
}

void Autosave::start_saving() {
    has_new_save_ = false;
    if (waiting_.empty()) return;
    saving_ = std::exchange(waiting_, {});
    job_ = std::async(kJobLaunch, [this] { write_all(); });
}

// One board that cannot be written, such as a huge one, does not hold up the others.
void Autosave::write_all() {
    constexpr std::size_t kBytesBetweenPrunings = std::size_t{8} << 20U;
    const std::string newest = saving_.back().kept.id;
    std::exception_ptr failure;
    std::erase_if(saving_, [&](const Save& save) {
        try {
            bytes_since_pruning_ += boards_.save(save.kept, save.saved);
            return true;
        } catch (const std::exception&) {
            failure = std::current_exception();
            return false;
        }
    });
    if (failure) std::rethrow_exception(failure);
    if (std::exchange(pruned_for_, newest) == newest && bytes_since_pruning_ < kBytesBetweenPrunings) return;
    bytes_since_pruning_ = 0;
    boards_.prune(newest);
}

void Autosave::wait_for_saving() {
    if (!job_.valid()) return;
    try {
        job_.get();
        failure_.reset();
    } catch (const std::exception& error) {
        // If only the pruning failed, every board is safe.
        failure_ = saving_.empty() ? std::nullopt : std::optional<std::string>(error.what());
    }
    // What failed is tried again, unless a later state of the same board is waiting.
    for (Save& save : std::exchange(saving_, {})) {
        if (std::ranges::none_of(waiting_, [&](const Save& later) { return later.kept.id == save.kept.id; }))
            waiting_.insert(waiting_.begin(), std::move(save));
    }
}

}  // namespace kerf
