#include "app/session/course_progress.hpp"

#include "app/storage/config_file.hpp"

namespace kerf {

void fields(auto& each, CoursePlace& place) {
    each.optional("chapter", place.chapter);
    each.ranged("step", place.step, 0, 1000);
    each.ranged("part", place.part, 0, 1000);
    each.optional("finished", place.finished);
}

namespace {

ConfigFile<CoursePlace> progress_file(const fs::path& folder) {
    constexpr int kProgressVersion = 2;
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

void CourseProgress::follow(const Session& session, bool has_stepped_on) {
    if (!session.course()) return;
    const Course& course = *session.course();
    const std::vector<std::string> names = session.assets().names("course");
    if (course.chapter_number > std::ssize(names)) return;
    place_.chapter = names[static_cast<std::size_t>(course.chapter_number - 1)];
    place_.step = course.step().number.step;
    place_.part = course.step().number.part;
    if (has_stepped_on && course.is_last_step()) add_finished(place_.chapter, place_);
    // The chapters that were finished in another window stay finished.
    place_ = progress_file(folder_).change([&](CoursePlace& stored) {
        stored.chapter = place_.chapter;
        stored.step = place_.step;
        stored.part = place_.part;
        for (const std::string& chapter : place_.finished) add_finished(chapter, stored);
    });
}

}  // namespace kerf
