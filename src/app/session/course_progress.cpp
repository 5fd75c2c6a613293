#include "app/session/course_progress.hpp"

#include "io/json/schema.hpp"
#include "support/file_transaction.hpp"

namespace kerf {
namespace {

constexpr int kProgressVersion = 1;

}  // namespace

void fields(auto& each, CoursePlace& place) {
    each.optional("chapter", place.chapter);
    each.ranged("step", place.step, 1, 1000);
    each.optional("finished", place.finished);
}

void CourseProgress::load(const fs::path& folder) {
    if (folder.empty()) return;
    const fs::path file = folder / "progress.json";
    if (std::error_code error; fs::exists(file, error))
        place_ = read_file_as<CoursePlace>(file, kProgressVersion, [](const CoursePlace&) {});
    file_ = file;
}

void CourseProgress::follow(const Session& session) {
    if (!session.course()) return;
    const Course& course = *session.course();
    const std::vector<std::string> names = session.assets().names("course");
    if (course.chapter_number > std::ssize(names)) return;
    place_.chapter = names[static_cast<std::size_t>(course.chapter_number - 1)];
    place_.step = course.step_number;
    if (course.step_number == std::ssize(course.chapter.steps) &&
        std::ranges::count(place_.finished, place_.chapter) == 0)
        place_.finished.push_back(place_.chapter);
    if (!file_.empty()) save_file(file_, write_versioned(write(place_), kProgressVersion));
}

}  // namespace kerf
