#include "app/session/course_progress.hpp"

#include "app/storage/config_file.hpp"

namespace kerf {

void fields(auto& each, CoursePlace& place) {
    each.optional("chapter", place.chapter);
    each.ranged("step", place.step, 1, 1000);
    each.optional("finished", place.finished);
}

namespace {

ConfigFile<CoursePlace> progress_file(const fs::path& folder) {
    constexpr int kProgressVersion = 1;
    return {folder, "progress.json", kProgressVersion};
}

void add_finished(const std::string& chapter, CoursePlace& place) {
    if (std::ranges::count(place.finished, chapter) == 0) place.finished.push_back(chapter);
}

}  // namespace

void CourseProgress::load(const fs::path& folder) {
    place_ = progress_file(folder).read();
    folder_ = folder;
}

void CourseProgress::follow(const Session& session) {
    if (!session.course()) return;
    const Course& course = *session.course();
    const std::vector<std::string> names = session.assets().names("course");
    if (course.chapter_number > std::ssize(names)) return;
    place_.chapter = names[static_cast<std::size_t>(course.chapter_number - 1)];
    place_.step = course.step_number;
    if (course.step_number == std::ssize(course.chapter.steps)) add_finished(place_.chapter, place_);
    // The chapters that were finished in another window stay finished.
    place_ = progress_file(folder_).change([&](CoursePlace& stored) {
        stored.chapter = place_.chapter;
        stored.step = place_.step;
        for (const std::string& chapter : place_.finished) add_finished(chapter, stored);
    });
}

}  // namespace kerf
