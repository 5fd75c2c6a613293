// Saves the board after each action, and each edited board that is replaced. On the desktop that happens on
// another thread. Every board has a record of its own, so no window or tab replaces the work of another.
#pragma once

#include <future>
#include <map>
#include <vector>
#include "app/session/session.hpp"
#include "app/storage/kept_boards.hpp"
#include "content/materials/image.hpp"

namespace kerf {

class Autosave {
public:
    explicit Autosave(Session& session);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave();

    /// Nothing is saved before this. The board as it is now counts as one that the user has only been shown.
    void start();
    /// Call this once a frame. It also calls the next function.
    void advance(double seconds);
    /// Starts to save what the user has done since the last call.
    void save_actions();
    /// Saves the board as it is at this moment, and waits for that.
    void finish();
    /// Tells whether the save of an action is still to be finished.
    [[nodiscard]] bool is_busy() const { return job_.valid() || has_new_save_; }

    /// Returns why saving fails, if it does and the user has work that is in no file of their own.
    [[nodiscard]] std::optional<std::string> problem() const;
    /// Tells whether some of that work is on another board than the present one.
    [[nodiscard]] bool is_other_board_unsaved() const;

    /// When this is true, the window should pass on a small copy of the frame that it has just drawn.
    [[nodiscard]] bool wants_picture() const { return wants_picture_ && shows_board(); }
    [[nodiscard]] bool shows_board() const { return !session_->is_visiting() && !session_->lesson().open(); }
    void set_picture(const Image& picture);

private:
    struct Save {
        KeptBoard kept;
        SavedBoard saved;
    };

    void enqueue(SavedBoard saved);
    void enqueue_present_board();
    [[nodiscard]] bool is_refresh_due() const;
    void start_saving();
    void wait_for_saving();
    void write_all();

    Session* session_;
    std::optional<std::size_t> first_revision_;
    std::size_t seen_revision_ = 0;
    bool has_unsaved_action_ = false;
    // Pieces come to rest and the camera moves after an action. A refresh saves that, with a new picture.
    bool needs_refresh_ = false;
    bool wants_picture_ = false;
    bool is_refreshing_ = false;
    Camera seen_camera_;
    double seconds_since_save_ = 0.0;
    double seconds_since_change_ = 0.0;
    double latest_time_ = 0.0;
    std::string unedited_id_ = random_name();  // All boards of this run that hold no work share one record.
    std::map<std::string, std::string> pictures_;

    std::vector<Save> waiting_;
    bool has_new_save_ = false;  // Those that have failed wait for a new one before they are tried again.
    std::optional<std::string> failure_;
    // These are the edited boards that may not be stored yet, each with its revision.
    std::map<std::shared_ptr<Document>, std::size_t> edited_;

    // While `job_` runs, only its thread touches the next four members.
    std::vector<Save> saving_;
    KeptBoards boards_;
    std::string pruned_for_;
    std::size_t bytes_since_pruning_ = 0;
    std::future<void> job_;
};

}  // namespace kerf
