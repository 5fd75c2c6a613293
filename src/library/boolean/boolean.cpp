// The top-level function that splits two surfaces, with its first step and its last.
#include <cmath>

#include "library/boolean/overlay.hpp"

namespace kerf {
namespace {

// The view leans by this much in x and y for each unit of z. No face that people model runs along it. Each
// number has ten bits, so an image is exact, and points in a row stay in a row.
constexpr glm::dvec2 kViewSlant{551.0 / 1024.0, 293.0 / 1024.0};

Overlay lay_over(const Surface& first, const Surface& second, const BooleanOptions& options) {
    // With the slant's ten bits and one for a difference, this many fill a double.
    constexpr int kGridBits = 40;
    Overlay overlay;
    overlay.points.reserve(first.points.size() + second.points.size() + 256);
    overlay.triangles.reserve(first.triangles.size() + second.triangles.size());
    for (Index s = 0; s < 2; ++s) {
        const Surface& surface = s == 0 ? first : second;
        overlay.surfaces[s] = &surface;
        overlay.points_of[s] = IndexRange{0, count_of(surface.points)}.moved_to(count_of(overlay.points));
        overlay.triangles_of[s] =
            IndexRange{0, count_of(surface.triangles)}.moved_to(count_of(overlay.triangles));
        append_range(overlay.points, std::span(surface.points));
        append_each(
            overlay.triangles, surface.triangles.size(), [&, shift = overlay.points_of[s].begin](Index t) {
                const auto [a, b, c] = surface.triangles[t].corners;
                return SurfaceTriangle{{a + shift, b + shift, c + shift}, surface.triangles[t].face, t};
            });
    }
    int exponent = 0;
    std::frexp(std::max(first.bounds.max_abs_coordinate(), second.bounds.max_abs_coordinate()), &exponent);
    overlay.grid_step = std::ldexp(1.0, exponent - kGridBits);
    overlay.options = options;
    overlay.options.tolerance = std::max(options.tolerance, 4.0 * overlay.grid_step);
    append_each(overlay.images, overlay.points.size(),
                [&](Index p) { return overlay.image_of(overlay.points[p]); });
    return overlay;
}

class PolygonFiller {
public:
    explicit PolygonFiller(std::span<const glm::vec3> points)
        : points_(points), local_number_(points.size(), kNone) {}

    void fill(std::span<const Segment> sides, Index face, std::vector<SurfaceTriangle>& triangles) {
        if (sides.size() == 3) {
            const Index third = sides[1].from == sides[0].to ? sides[1].to : sides[1].from;
            if (third != sides[0].from && third != sides[0].to)
                return triangles.push_back({{sides[0].from, sides[0].to, third}, face});
        }
        if (sides.empty()) return;
        const Projection project = projection_for(sides);
        if (sides.size() > kMaxFanCorners || !fill_with_fan(sides, project, face, triangles))
            fill_with_ears(sides, project, face, triangles);
    }

private:
    [[nodiscard]] Projection projection_for(std::span<const Segment> sides) const {
        glm::dvec3 facing(0.0);
        Box bounds;
        for (const auto [from, to] : sides) {
            facing += area_vector({points_[sides[0].from], points_[from], points_[to]});
            bounds.add(points_[from]);
        }
        return {facing, bounds.max_abs_coordinate()};
    }

    bool fill_with_fan(std::span<const Segment> sides, const Projection& project, Index face,
                       std::vector<SurfaceTriangle>& triangles) const {
        const Index count = count_of(sides);
        std::array<Segment, kMaxFanCorners> loop{};
        std::array<GridPoint, kMaxFanCorners> corners{};
        std::ranges::copy(sides, loop.begin());
        for (Index k = 0; k < count; ++k) {
            corners[k] = project(points_[loop[k].from]);
            if (k + 1 == count) break;
            const auto next =
                std::ranges::find(loop.begin() + k + 1, loop.begin() + count, loop[k].to, &Segment::from);
            if (next == loop.begin() + count) return false;
            std::swap(loop[k + 1], *next);
        }
        const Index hub = find_fan_hub(std::span(corners).first(count), project.tolerance());
        for (Index k = 2; k < count && hub != kNone; ++k) {
            const auto [a, b, c] = fan_triangle(hub, k, count);
            triangles.push_back({{loop[a].from, loop[b].from, loop[c].from}, face});
        }
        return hub != kNone;
    }

    void fill_with_ears(std::span<const Segment> sides, const Projection& project, Index face,
                        std::vector<SurfaceTriangle>& triangles) {
        members_.clear();
        projected_.clear();
        segments_.clear();
        for (const Segment& side : sides) {
            if (local_number_[side.from] != kNone) continue;
            local_number_[side.from] = count_of(members_);
            members_.push_back(side.from);
            projected_.push_back(project(points_[side.from]));
        }
        for (const auto [from, to] : sides) segments_.push_back({local_number_[from], local_number_[to]});
        for (const Index point : members_) local_number_[point] = kNone;
        std::vector<Loop> loops = chain_segments(segments_, projected_);
        for (Loop& loop : loops) {
            for (Index& item : loop) item = segments_[item].from;
        }
        for (const Ear& ear : triangulate(projected_, loops, project.tolerance()).ears) {
            const auto [a, b, c] = ear.points;
            triangles.push_back({{members_[a], members_[b], members_[c]}, face});
        }
    }

    std::span<const glm::vec3> points_;
    std::vector<Index> local_number_;
    std::vector<Index> members_;
    std::vector<GridPoint> projected_;
    std::vector<Segment> segments_;
};

// A triangle that nothing crosses goes whole to one portion, unless the other surface winds twice round it.
void add_whole_triangles(const Overlay& overlay, Index surface, Polygons& polygons, SplitSurfaces& result) {
    for (Index t = overlay.triangles_of[surface].begin; t < overlay.triangles_of[surface].end; ++t) {
        if (polygons.is_split[t]) continue;
        SurfaceTriangle triangle = overlay.triangles[t];
        const auto winding = static_cast<Index>(polygons.windings[triangle.corners[0]]);
        if (winding > 1) {
            polygons.add_whole(overlay, t);
            continue;
        }
        for (Index& corner : triangle.corners) corner = polygons.welds[corner];
        const auto [a, b, c] = triangle.corners;
        if (overlay.options.wanted[2 * surface + winding] && a != b && b != c && c != a)
            result.portions[2 * surface + winding].push_back(triangle);
    }
}

}  // namespace

glm::dvec3 Overlay::image_of(const glm::dvec3& position) const {
    const glm::dvec3 point = on_grid(position);
    return {glm::dvec2(point) - kViewSlant * point.z, point.z};
}

std::optional<Box> common_box(const Box& first, const Box& second, double tolerance) {
    // A point of a steep face can be this many tolerances from the other surface, and still be on the cut.
    constexpr double kMargin = 256.0;
    const Box box = Box{glm::max(first.low, second.low), glm::min(first.high, second.high)}.expanded(
        static_cast<float>(kMargin * tolerance));
    return max_component(box.low - box.high) > 0.0F ? std::nullopt : std::optional(box);
}

bool ViewColumn::reaches(const Box& box) const {
    constexpr glm::vec3 kTimePerLength(1.0 / kViewSlant, 1.0);
    const glm::vec3 enters = (box.low - base.high) * kTimePerLength;
    const glm::vec3 leaves = (box.high - base.low) * kTimePerLength;
    return std::max({enters.x, enters.y, enters.z, 0.0F}) <= std::min({leaves.x, leaves.y, leaves.z});
}

SplitSurfaces split_surfaces(const Surface& first, const Surface& second, const BooleanOptions& options) {
    // Step 1: look at both surfaces along one direction.
    Overlay overlay = lay_over(first, second, options);

    // Steps 2 to 5: find the curves where they cross, and the polygons into which those divide their faces.
    Polygons polygons = trace_polygons(overlay, find_crossings(overlay));

    // Step 6: remove what has no width.
    if (options.coincidence != Coincidence::Ignore) snap_polygons(overlay, polygons);
    drop_straight_points(overlay, polygons);

    // Step 7: fill the polygons with triangles.
    SplitSurfaces result;
    for (Index surface = 0; surface < 2; ++surface) {
        if (overlay.wants_surface(surface)) add_whole_triangles(overlay, surface, polygons, result);
    }
    PolygonFiller filler(overlay.points);
    for (const Polygon& polygon : polygons.list)
        filler.fill(polygon.sides.of(polygons.sides), polygon.face, result.portions[polygon.portion]);
    for (Index point = 0; point < polygons.windings.size(); ++point) {
        if (static_cast<Index>(polygons.windings[point]) > 1) polygons.is_on_cut[point] = true;
    }
    result.points = std::move(overlay.points);
    result.is_on_cut = std::move(polygons.is_on_cut);
    return result;
}

}  // namespace kerf
