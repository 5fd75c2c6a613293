// The lesson on the knife, which explains the user's last stroke in four steps.
#pragma once

#include "lesson/page.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

inline constexpr std::size_t kKnifeSteps = 4;

class KnifeLesson {
public:
    /// Carves the body again, with the real cutter.
    explicit KnifeLesson(const LastCarve& last);

    [[nodiscard]] Page page(std::size_t step, double progress, const Camera& camera) const;
    /// Returns the direction from the body back along the sweep.
    [[nodiscard]] glm::dvec3 towards_eye() const;
    [[nodiscard]] const Body& body() const { return last_.body; }

private:
    void show_sweep(double progress, Page& page) const;
    void show_pieces(double progress, Page& page) const;

    LastCarve last_;
    std::vector<Body> pieces_;
    DrawItem touched_;  // The triangles that the stroke changes are yellow in this one.
    DrawItem walls_;
    std::size_t touched_count_ = 0;
};

}  // namespace kerf
