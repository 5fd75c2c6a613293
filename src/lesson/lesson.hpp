// The lesson that is open: its topic, its place on the timeline, and its words.
#pragma once

#include "lesson/bend/bend_lesson.hpp"
#include "lesson/cut/cut_lesson.hpp"
#include "lesson/knife/knife_lesson.hpp"
#include "lesson/shortcuts/shortcut_lesson.hpp"
#include "lesson/step_text.hpp"
#include "simulation/commands/command.hpp"

namespace kerf {

/// At this fraction of a step all of it is shown, and the next step has not begun.
inline constexpr double kEndOfStep = 0.999;

inline constexpr const char* kNothingToExplain =
    "Slice something first, and the lesson will explain that cut.";

class Lesson {
public:
    [[nodiscard]] const LessonView& view() const { return view_; }
    [[nodiscard]] bool open() const { return view_.topic != Topic::None; }
    [[nodiscard]] const std::vector<StepText>& steps() const { return steps_; }
    /// Returns the step, counted from zero. In the shortcuts lesson, each shortcut is a step.
    [[nodiscard]] std::size_t step() const;
    /// Returns the cut that is being explained, or null.
    [[nodiscard]] const std::shared_ptr<const TracedCut>& traced() const { return traced_; }

    /// Throws Error, and changes nothing, if there is no cut to explain or the text cannot be read.
    void set(LessonView view, const Scene& scene, const Assets& assets);
    /// Returns a camera from which the topic is seen well.
    [[nodiscard]] Camera viewpoint(const Scene& scene) const;
    /// A step of the course shows one step of a lesson, so there playing stops at the end of that step.
    void tick(bool stays_in_step);
    /// Tells whether the shortcut leaves a fault in the cut that is being explained.
    [[nodiscard]] bool is_broken_by(Shortcut shortcut, const Camera& camera) const;
    [[nodiscard]] Page page(const Scene& scene);

private:
    [[nodiscard]] double progress() const { return view_.time - static_cast<double>(step()); }

    LessonView view_;
    std::vector<StepText> steps_;
    std::shared_ptr<const TracedCut> traced_;
    std::optional<CutLesson> cut_;
    std::shared_ptr<ShortcutLesson> shortcuts_;
    std::optional<BendLesson> bend_;
    std::optional<KnifeLesson> knife_;
};

}  // namespace kerf
