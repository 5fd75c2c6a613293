#include "app/session/course_link.hpp"

#include <fmt/format.h>
#include "app/session/course_actions.hpp"
#include "io/parse_plane.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

int link_chapter(std::string_view value) {
    const long long number = parse_integer(value).value_or(0);
    if (number < 1 || number > 1000) throw Error("expected a whole number from 1, not " + in_quotes(value));
    return static_cast<int>(number);
}

Plane link_plane(std::string_view value) {
    // Files have this limit too, so a recording that holds a larger number could not be opened again.
    constexpr double kLargestNumber = 1e12;
    const Plane plane = parse_plane(value);
    if (std::max(max_component(glm::abs(plane.normal)), std::abs(plane.distance)) > kLargestNumber)
        throw Error("expected numbers from -1e12 to 1e12, not " + in_quotes(value));
    return plane;
}

}  // namespace

// Mail programs add fields of their own to a link, so unknown ones are passed over.
CourseLink read_link(std::string_view fragment) {
    CourseLink link{.chapter = 0};
    while (!fragment.empty()) {
        std::string_view value = take_until(fragment, '&');
        const std::string_view name = take_until(value, '=');
        try {
            if (name == "chapter") link.chapter = link_chapter(value);
            if (name == "step") link.step = parse_step_label(value);
            if (name == "plane") link.plane = link_plane(value);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", name, error.what()));
        }
    }
    if (link.chapter == 0) throw Error("it names no chapter");
    return link;
}

std::string link_to_open_step(const Session& session) {
    const Course& course = session.course().value();
    std::string link =
        fmt::format("chapter={}&step={}", course.chapter_number, label_of(course.step().number));
    if (!session.shows_course_step() || !session.lesson().traced() || !session.lesson().view().plane)
        return link;
    const auto& [normal, distance] = session.lesson().traced()->world_plane;
    return link + fmt::format("&plane={:.6g},{:.6g},{:.6g},{:.6g}", normal.x, normal.y, normal.z, distance);
}

void open_link(AppController& app, std::string_view fragment) {
    try {
        const CourseLink link = read_link(fragment);
        const StepNumber step = link.step.value_or(first_step_of(app, link.chapter));
        if (!open_step(app, link.chapter, step) || !link.plane || !app.lesson().traced()) return;
        LessonView view = app.lesson().view();
        view.plane = link.plane;
        app.submit(command::Teach{view});
    } catch (const Error& error) {
        app.notify_error(std::string("this link cannot be opened: ") + error.what());
    }
}

}  // namespace kerf
