#include "app/session/course_link.hpp"

#include <fmt/format.h>
#include "app/session/course_actions.hpp"
#include "io/parse_plane.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

int link_number(std::string_view name, std::string_view value) {
    const long long number = parse_integer(value).value_or(0);
    if (number < 1 || number > 1000)
        throw Error(fmt::format("{}: expected a whole number from 1, not {}", name, in_quotes(value)));
    return static_cast<int>(number);
}

Plane link_plane(std::string_view value) {
    try {
        // Files have this limit too, so a recording that holds a larger number could not be opened again.
        constexpr double kLargestNumber = 1e12;
        const Plane plane = parse_plane(value);
        if (std::max(max_component(glm::abs(plane.normal)), std::abs(plane.distance)) > kLargestNumber)
            throw Error("expected numbers from -1e12 to 1e12, not " + in_quotes(value));
        return plane;
    } catch (const Error& error) {
        throw Error(std::string("plane: ") + error.what());
    }
}

}  // namespace

// Mail programs add fields of their own to a link, so unknown ones are passed over.
CourseLink read_link(std::string_view fragment) {
    CourseLink link{.chapter = 0};
    while (!fragment.empty()) {
        std::string_view value = take_until(fragment, '&');
        const std::string_view name = take_until(value, '=');
        if (name == "chapter") link.chapter = link_number(name, value);
        if (name == "step") link.step = link_number(name, value);
        if (name == "plane") link.plane = link_plane(value);
    }
    if (link.chapter == 0) throw Error("it names no chapter");
    return link;
}

std::string link_to_open_step(const Session& session) {
    const Course& course = session.course().value();
    std::string link = fmt::format("chapter={}&step={}", course.chapter_number, course.step_number);
    if (!session.lesson().traced()) return link;
    const auto& [normal, distance] = session.lesson().traced()->world_plane;
    return link + fmt::format("&plane={:.6g},{:.6g},{:.6g},{:.6g}", normal.x, normal.y, normal.z, distance);
}

void open_link(AppController& app, std::string_view fragment) {
    try {
        const CourseLink link = read_link(fragment);
        if (!open_step(app, link.chapter, link.step) || !link.plane || !app.lesson().traced()) return;
        LessonView view = app.lesson().view();
        view.plane = link.plane;
        app.submit(command::Teach{view});
    } catch (const Error& error) {
        app.notify_error(std::string("this link cannot be opened: ") + error.what());
    }
}

}  // namespace kerf
