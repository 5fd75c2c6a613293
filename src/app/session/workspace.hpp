// A scene with its history and its lesson. The game and the course each get a workspace of their own,
// while that of the board waits.
#pragma once

#include <memory>
#include <optional>
#include "app/session/history.hpp"
#include "lesson/course/chapter.hpp"
#include "lesson/lesson.hpp"
#include "simulation/commands/recording_file.hpp"
#include "simulation/game/game.hpp"

namespace kerf {

struct Course {
    int chapter_number = 0;  ///< Chapters count from one.
    int chapter_count = 0;
    ChapterText chapter;
    std::size_t step_index = 0;
    StepState state{};
    /// These name the lesson that the step itself has opened, if it has.
    Topic opened_topic = Topic::None;
    std::size_t opened_lesson_step = 0;

    [[nodiscard]] const CourseStep& step() const { return chapter.steps[step_index]; }
    [[nodiscard]] bool is_last_step() const { return step_index + 1 == chapter.steps.size(); }
    [[nodiscard]] command::Chapter command() const {
        return {chapter_number, step().number.step, step().number.part};
    }
};

/// What a lesson may change in the scene, and puts back when it closes.
struct BeforeLesson {
    Camera camera;
    double rail_t = 0.0;
};

struct Workspace {
    std::shared_ptr<Scene> scene;
    History history{};
    Lesson lesson{};
    BeforeLesson before_lesson{};
    std::optional<Course> course{};
    std::optional<Game> game{};
    command::Time time{};

    [[nodiscard]] bool is_visit() const { return game || course; }
    /// Tells whether the text and the navigation are the course's, and not those of a lesson that the user
    /// opened.
    [[nodiscard]] bool shows_course_step() const {
        return course && (!lesson.open() || (lesson.view().topic == course->opened_topic &&
                                             lesson.step() == course->opened_lesson_step));
    }
    /// A blank workspace has nothing that is worth returning to.
    [[nodiscard]] bool is_blank() const { return !is_visit() && history.empty() && scene->is_empty(); }
    /// Returns the board as it will be once the lesson is closed.
    [[nodiscard]] Board board() const;
    /// Replaces the scene, which closes the lesson.
    void restore(Board board);
    /// Throws Error, and changes nothing, if the lesson cannot be shown.
    void set_lesson(const LessonView& view);

    /// Closes the lesson and calls `work`. If that throws, the lesson is open again as it was.
    template <class Work>
    void outside_lesson(const Work& work) {
        if (!lesson.open()) return work();
        Lesson open_lesson = std::exchange(lesson, {});
        const BeforeLesson in_lesson = swap_view(before_lesson);
        try {
            work();
        } catch (...) {
            lesson = std::move(open_lesson);
            swap_view(in_lesson);
            throw;
        }
    }

private:
    BeforeLesson swap_view(const BeforeLesson& view) const;
};

}  // namespace kerf
