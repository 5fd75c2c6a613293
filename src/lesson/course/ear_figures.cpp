// The figures in which the learner clips ears by hand.
#include <fmt/format.h>
#include <numeric>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

// Replays the learner's clicks on an outline. Only a click on an ear changes it.
class EarGame {
public:
    EarGame(Polygon outline, std::vector<std::string> names)
        : all_(outline), names_(std::move(names)), rest_(std::move(outline)), numbers_(all_.size()) {
        std::iota(numbers_.begin(), numbers_.end(), std::size_t{0});
    }

    void play(FigureCanvas& canvas) {
        for (const int& click : canvas.clicks()) {
            const auto found = std::ranges::find(numbers_, static_cast<std::size_t>(click));
            if (found == numbers_.end() || rest_.size() < 3) continue;
            const auto k = static_cast<std::size_t>(found - numbers_.begin());
            if (&click == &canvas.clicks().back()) explain(canvas, k);
            const Corners corner = corner_at(rest_, k);
            if (turn_of(corner[0], corner[1], corner[2]) <= 0.0 || blocker_of(rest_, k)) continue;
            canvas.triangle(corner, palette::kGreen);
            rest_.erase(rest_.begin() + static_cast<std::ptrdiff_t>(k));
            numbers_.erase(found);
        }
        draw_rest(canvas);
        canvas.values.remark(fmt::format("Triangles so far: {}.{}", all_.size() - rest_.size(),
                                         rest_.size() < 3 ? " The cap is complete." : ""));
    }

private:
    [[nodiscard]] const std::string& name(std::size_t k) const { return names_[numbers_[k % rest_.size()]]; }

    // The two copies of a bridge's end are each drawn a little to their own side of it.
    [[nodiscard]] glm::dvec3 place(std::size_t number) const {
        const auto [a, b, c] = corner_at(all_, number);
        if (std::ranges::count(all_, b) == 1) return b;
        const glm::dvec3 along = normalize_or(std::ranges::count(all_, a) > 1 ? b - a : c - b, b);
        return b + 0.28 * glm::dvec3(-along.y, along.x, 0.0);
    }

    void explain(FigureCanvas& canvas, std::size_t k) const {
        const Corners corner = corner_at(rest_, k);
        const std::array names{name(k + rest_.size() - 1), name(k), name(k + 1)};
        for (std::size_t j = 0; j < 3; ++j) canvas.values.given(names[j], glm::dvec2(corner[j]));
        const double turn =
            canvas.values.derive("turn", fmt::format("turn({}, {}, {})", names[0], names[1], names[2]),
                                 turn_of(corner[0], corner[1], corner[2]));
        const std::size_t other = blocker_of(rest_, k).value_or(k);
        const bool is_blocked = turn > 0.0 && other != k;
        canvas.light_line(turn <= 0.0 || is_blocked ? 6 : 7);
        if (turn > 0.0 && !is_blocked) return canvas.values.remark(name(k) + " was an ear.", palette::kGreen);
        canvas.triangle(corner, palette::kFault);
        if (is_blocked) canvas.dot(rest_[other], palette::kFault, 11.0F);
        const char* way = turn < 0.0 ? "the outline turns right there, so its triangle lies outside"
                                     : "the outline runs straight there, so its triangle has no area";
        canvas.values.remark(
            fmt::format("{} is no ear: {}.", name(k),
                        is_blocked ? name(other) + " lies in its triangle, or on its edge" : way),
            palette::kFault);
    }

    void draw_rest(FigureCanvas& canvas) const {
        for (std::size_t number = 0; number < all_.size(); ++number) {
            const bool is_left = rest_.size() >= 3 && std::ranges::count(numbers_, number) > 0;
            canvas.target(is_left ? place(number) : glm::dvec3(-100.0));
            const auto [a, b, c] = corner_at(all_, number);
            const glm::dvec3 inside =
                b + glm::cross({0, 0, 1}, normalize_or(b - a, b) + normalize_or(c - b, b));
            canvas.point(place(number), names_[number],
                         is_left ? palette::kYellow : palette::faint(palette::kGrey, 0.5F),
                         place(number) == b ? inside : b);
        }
        if (rest_.size() < 3) return;
        for (std::size_t k = 0; k < rest_.size(); ++k)
            canvas.arrow(place(numbers_[k]), place(numbers_[(k + 1) % rest_.size()]), palette::kYellow, 0.14);
    }

    Polygon all_;
    std::vector<std::string> names_;
    Polygon rest_;
    std::vector<std::size_t>
        numbers_;  // For each point that is left, this is its place in the whole outline.
};

void play_ears(FigureCanvas& canvas, const Polygon& points, const Polygon& outline) {
    std::vector<std::string> names;
    for (auto point = outline.begin(); point != outline.end(); ++point) {
        names.push_back(letter(static_cast<std::size_t>(std::ranges::find(points, *point) - points.begin())) +
                        (std::find(outline.begin(), point, *point) == point ? "" : "'"));
    }
    EarGame(outline, std::move(names)).play(canvas);
}

}  // namespace

void ear_test(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(4);
    const Corners corners{p[0], p[1], p[2]};
    for (std::size_t k = 0; k < 4; ++k) {
        canvas.values.given(k < 3 ? letter(k) : "p", glm::dvec2(p[k]));
        canvas.point(p[k], k < 3 ? letter(k) : "p", k < 3 ? palette::kYellow : palette::kWhite,
                     centroid(corners));
    }
    const bool turns_left =
        canvas.values.derive("turn at b", "turn(a, b, c)", turn_of(p[0], p[1], p[2])) > 0.0;
    for (std::size_t k = 0; k < 3; ++k)
        canvas.values.derive(fmt::format("t{}", k + 1),
                             fmt::format("turn({}, {}, p)", letter(k), letter((k + 1) % 3)),
                             turn_of(p[k], p[(k + 1) % 3], p[3]));
    const bool is_ear = turns_left && !blocker_of({p[0], p[1], p[2], p[3]}, 1);
    canvas.triangle(corners, is_ear ? palette::kGreen : palette::kFault);
    for (std::size_t k = 0; k < 2; ++k) canvas.arrow(p[k], p[k + 1], palette::kYellow, 0.14);
    const char* reason = turns_left ? "b is no ear, because p is in its triangle."
                                    : "b is no ear, because it does not turn left.";
    canvas.values.remark(is_ear ? "b is an ear." : reason, is_ear ? palette::kGreen : palette::kFault);
}

void ears(FigureCanvas& canvas) {
    const Polygon points = canvas.flat(0);
    play_ears(canvas, points, points);
}

// The first four points are the outer outline. The others are a hole, from its rightmost point on.
void ears_with_hole(FigureCanvas& canvas) {
    const Polygon points = canvas.flat(0);
    const Polygon outer(points.begin(), points.begin() + 4);
    const Polygon hole(points.begin() + 4, points.end());
    for (const std::size_t k : nearest_first(outer, hole[0])) {
        if (test_bridge(outer, k, hole[0]) == BridgeTest::Free)
            return play_ears(canvas, points, bridged(outer, k, hole));
    }
    canvas.values.remark("The hole is not inside the outline.");
}

}  // namespace kerf::figure
