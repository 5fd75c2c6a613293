// The lesson on cutting. Each of its eight steps is a function that draws the step at some `progress` from 0
// to 1.
#pragma once

#include <map>

#include "lesson/page.hpp"
#include "lesson/traced_cut.hpp"

namespace kerf {

inline constexpr std::size_t kCutSteps = 8;

class CutLesson {
public:
    explicit CutLesson(std::shared_ptr<const TracedCut> traced) : traced_(std::move(traced)) {}

    [[nodiscard]] Page page(std::size_t step, double progress, const Camera& camera);
    /// Selects the vertex that is seen at the point, or else the triangle, or else nothing.
    void pick(const Camera& camera, const ViewPoint& point);

private:
    // Steps 1 and 2 are in plane_steps.cpp.
    void show_stroke(double progress, Page& page) const;
    void show_frame(double progress, Page& page) const;

    // Steps 3 to 5 are in split_steps.cpp.
    void show_signs(double progress, Page& page);
    void show_classes(double progress, Page& page);
    void show_split(double progress, Page& page);
    void show_parts(const Corners& whole, double progress, const glm::dmat4& to_inset, Page& page) const;
    void show_picked(Page& page) const;
    [[nodiscard]] Index example_triangle(const Camera& camera);
    [[nodiscard]] const DrawItem& classes_item();
    // Steps 6 to 8 are in cap_steps.cpp.
    void show_outlines(double progress, Page& page);
    void show_ears(double progress, Page& page);
    void show_pieces(double progress, Page& page);
    [[nodiscard]] const DrawItem& open_side_item(Side side);

    /// Each item is made once, so that the draw list stays the same from frame to frame and the renderer can
    /// average it.
    template <class Make>
    const DrawItem& cached(const std::string& name, const Make& make) {
        if (!item_cache_.contains(name)) item_cache_.emplace(name, make());
        return item_cache_.at(name);
    }

    std::shared_ptr<const TracedCut> traced_;
    std::map<std::string, DrawItem> item_cache_;
    std::vector<Body> pieces_;
    Index picked_vertex_ = kNone;
    Index picked_triangle_ = kNone;
    Index example_ = kNone;
};

[[nodiscard]] glm::vec4 side_color(Side side);

}  // namespace kerf
