// What has just happened in a scene, for the sounds and the pop-up scores to follow.
#pragma once

#include <cstdint>
#include <deque>
#include <glm/glm.hpp>

namespace kerf {

struct SceneEvent {
    enum class Kind : std::uint8_t { Cut, Hit, Miss, Bomb, Weighed, RoundOver };

    Kind kind = Kind::Cut;
    std::uint64_t step = 0;
    glm::dvec3 position{0.0};
    int points = 0;       ///< These were won by a hit or a weighing.
    double radius = 0.0;  ///< These three describe what was cut.
    double wetness = 0.0;
    double density = 0.0;
};

class SceneEvents {
public:
    void add(const SceneEvent& event) {
        constexpr std::size_t kKept = 32;
        recent_.push_back(event);
        if (recent_.size() > kKept) recent_.pop_front();
        ++count_;
    }

    [[nodiscard]] const std::deque<SceneEvent>& recent() const { return recent_; }

    /// Counts all events so far, so that a listener can tell which are new.
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    std::deque<SceneEvent> recent_;
    std::size_t count_ = 0;
};

}  // namespace kerf
