// Remembers how far the learner has come, in the config folder's progress.json.
#pragma once

#include "app/session/session.hpp"

namespace kerf {

/// Chapters are stored by the names of their files, which stay the same when a teacher adds one.
struct CoursePlace {
    std::string chapter{};
    int step = 1;
    std::vector<std::string> finished{};  ///< The learner has stepped on to the end of these chapters.
    int part = 0;

    bool operator==(const CoursePlace&) const = default;
};

class CourseProgress {
public:
    /// Throws FileError if the file is damaged. Nothing is then stored, so the file stays as it is.
    void load(const fs::path& folder);
    /// Notes the step that is open, and stores it. A jump to a chapter's last step does not finish it.
    /// Throws FileError.
    void follow(const Session& session, bool has_stepped_on);

    [[nodiscard]] const CoursePlace& place() const { return place_; }

private:
    fs::path folder_;  // This is empty if progress cannot be stored.
    CoursePlace place_;
};

}  // namespace kerf
