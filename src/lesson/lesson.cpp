#include "lesson/lesson.hpp"

#include "lesson/grading/slicer_view.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

constexpr double kSecondsPerStep = 4.0;
constexpr ViewPoint kAboveTimeline(0.0, kLessonMiddle);

std::vector<StepText> read_topic(Topic topic, const Assets& assets) {
    const std::array counts{std::size_t{0}, kCutSteps, kShortcuts, kBendSteps, kKnifeSteps, std::size_t{1}};
    const std::size_t number = static_cast<std::size_t>(topic);
    return read_steps(assets.resolve("lesson", names_of(topic)[number]), counts[number]);
}

// Before the first cut, a learner's program gets the largest body and a slanted plane through its middle.
std::optional<LastCut> last_or_sample_cut(const Scene& scene) {
    if (scene.last_cut || scene.bodies.all().empty()) return scene.last_cut;
    const Body& body = *std::ranges::max_element(scene.bodies.all(), {}, &Body::volume);
    return LastCut{body, plane_through(body.motion.pose.position, glm::normalize(glm::dvec3(3, 1, 0))),
                   std::nullopt};
}

Camera looking_from(const glm::dvec3& direction, const Body& body) {
    const glm::dvec3 towards = glm::normalize(direction + glm::dvec3(0.0, 0.05, 0.0));
    const Camera camera{.yaw = glm::degrees(std::atan2(towards.x, towards.z)),
                        .pitch = std::clamp(glm::degrees(std::asin(towards.y)), 5.0, 80.0)};
    return camera.framing(body.world_bounds().centre(), body.collider_radius, 0.685 * kLessonRoom.x)
        .panned(kAboveTimeline);
}

}  // namespace

std::size_t Lesson::step() const {
    return static_cast<std::size_t>(view_.topic == Topic::Shortcuts ? static_cast<double>(view_.shortcut)
                                                                    : view_.time);
}

void Lesson::set(LessonView view, const Scene& scene, const Assets& assets) {
    if (view.topic == Topic::None) {
        *this = {};
        return;
    }
    const bool of_a_cut = view.topic != Topic::Bend && view.topic != Topic::Knife;
    const std::optional<LastCut> last =
        view.topic == Topic::Slicer ? last_or_sample_cut(scene) : scene.last_cut;
    if ((of_a_cut && !last) || (view.topic == Topic::Knife && !scene.last_carve))
        throw Error(kNothingToExplain);
    std::vector<StepText> steps = view.topic == view_.topic ? steps_ : read_topic(view.topic, assets);

    if (view.topic == Topic::Bend) (bend_ ? *bend_ : bend_.emplace()).follow(scene.rail);
    if (view.topic == Topic::Knife && !knife_) knife_ = KnifeLesson(*scene.last_carve);
    if (of_a_cut && (!traced_ || view.plane != view_.plane)) {
        traced_ = std::make_shared<const TracedCut>(*last, view.plane.value_or(last->plane));
        cut_.emplace(traced_);
        shortcuts_ = std::make_shared<ShortcutLesson>(traced_);
    }
    steps_ = std::move(steps);
    view.time = std::min(view.time, static_cast<double>(steps_.size() - 1) + kEndOfStep);
    view_ = view;
    view_.pick.reset();
    if (view.pick && view.topic == Topic::Cut) cut_->pick(page(scene).draw_list.camera, *view.pick);
}

Camera Lesson::viewpoint(const Scene& scene) const {
    if (view_.topic == Topic::Knife)
        return looking_from(knife_->towards_eye() + 0.55 * scene.camera.axes()[0] + glm::dvec3(0.0, 0.2, 0.0),
                            knife_->body());
    if (view_.topic == Topic::Bend) {
        const Box& bounds = bend_->bounds();
        return Camera{{}, 0.0, 24.0, 1.0}
            .framing(bounds.centre(), static_cast<double>(max_component(bounds.size())) / 2.0,
                     0.93 * kLessonRoom.x)
            .panned(kAboveTimeline);
    }
    // From where the swipe was made the plane is seen edge-on, so the view swings round to one side.
    const glm::dvec3 normal =
        traced_->world_plane.normal * (traced_->world_plane.normal.y < -0.05 ? -1.0 : 1.0);
    const glm::dvec3 before =
        traced_->blade ? glm::normalize(traced_->blade->eye - traced_->foot()) : scene.camera.axes()[2];
    const bool sheet = traced_->body.volume == 0.0;
    const double swing = view_.topic == Topic::Shortcuts ? 2.2 : 0.85;
    if (view_.topic == Topic::Slicer) return looking_from(before, traced_->body);
    return looking_from(before + (sheet ? 0.35 : swing) * normal, traced_->body);
}

bool Lesson::is_broken_by(Shortcut shortcut, const Camera& camera) const {
    return shortcuts_ && shortcuts_->fails(shortcut, camera);
}

void Lesson::tick(bool stays_in_step) {
    if (!view_.playing) return;
    const double end = static_cast<double>(stays_in_step ? step() : steps_.size() - 1) + kEndOfStep;
    view_.time = std::min(view_.time + 1.0 / (kSecondsPerStep * kTicksPerSecond), end);
    view_.playing = view_.time < end;
}

Page Lesson::page(const Scene& scene) {
    if (view_.topic == Topic::Cut) return cut_->page(step(), progress(), scene.camera);
    if (view_.topic == Topic::Shortcuts) return shortcuts_->page(view_.shortcut, scene.camera);
    if (view_.topic == Topic::Knife) return knife_->page(step(), progress(), scene.camera);
    if (view_.topic == Topic::Slicer) return slicer_page(*traced_, {}, scene.camera);
    return bend_->page(step(), progress(), scene.rail, scene.camera);
}

}  // namespace kerf
