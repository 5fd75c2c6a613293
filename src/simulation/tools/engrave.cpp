#include "simulation/tools/engrave.hpp"

#include <map>
#include "kerf/solid.hpp"
#include "library/geometry/swept_surface.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/take_out.hpp"

namespace kerf {
namespace {

// Coordinates in which x and y name a ray of the sweep, and z is the depth beyond a body's centre.
class SweepFrame {
public:
    SweepFrame(const Sweep& sweep, const glm::dvec3& centre) : centre_(centre) {
        const glm::dvec3 forward = sweep.ray_at(centre);
        axes_ = {perpendicular(forward), glm::cross(forward, perpendicular(forward)), forward};
        if (sweep.eye) nearness_ = 1.0 / glm::distance(*sweep.eye, centre);
    }

    /// Rays from an eye spread, so at a depth they are this many times as far apart as at the centre.
    [[nodiscard]] double spread_at(double depth) const { return 1.0 + nearness_ * depth; }
    [[nodiscard]] double in_front_of_eye(double depth) const {
        return nearness_ > 0.0 ? std::max(depth, -0.97 / nearness_) : depth;
    }
    [[nodiscard]] glm::dvec3 from_world(const glm::dvec3& point) const {
        const glm::dvec3 local = (point - centre_) * axes_;
        return {glm::dvec2(local) / spread_at(in_front_of_eye(local.z)), local.z};
    }
    [[nodiscard]] glm::dvec3 to_world(const glm::dvec2& ray, double depth) const {
        return centre_ + axes_ * glm::dvec3(ray * spread_at(depth), depth);
    }

private:
    glm::dvec3 centre_;
    glm::dmat3 axes_{1.0};
    double nearness_ = 0.0;
};

constexpr int kGridSide = 28;
constexpr double kUnseen = std::numeric_limits<double>::max();

glm::dvec2 grid_point(const BoxOf<glm::dvec2>& area, int node) {
    return area.low +
           area.size() * glm::dvec2(glm::ivec2(node % kGridSide, node / kGridSide)) / (kGridSide - 1.0);
}

// Returns the depth of the body's front at each node of a grid. A ray that misses gets the greatest of those.
std::vector<double> front_depths(const Body& body, const SweepFrame& frame, const BoxOf<glm::dvec2>& area) {
    std::vector<double> depths(std::size_t{kGridSide} * kGridSide, kUnseen);
    const glm::dmat4 to_world = body.model_to_world();
    for (const Triangle& triangle : body.surface().triangles) {
        Corners corners = corners_of(body.surface(), triangle);
        glm::dvec3 corner_depths(0.0);
        BoxOf<glm::dvec2> box;
        for (int k = 0; glm::dvec3 & corner : corners) {
            const glm::dvec3 seen = frame.from_world(to_world * glm::dvec4(corner, 1.0));
            corner = {(glm::dvec2(seen) - area.low) / area.size() * (kGridSide - 1.0), 0.0};
            corner_depths[k++] = seen.z;
            box.add(glm::clamp(glm::dvec2(corner), -1.0, double{kGridSide}));
        }
        const glm::ivec2 low = glm::max(glm::ivec2(glm::ceil(box.low)), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::floor(box.high)), kGridSide - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::dvec3 weights = barycentric(corners, {x, y, 0.0});
                double& depth = depths[static_cast<std::size_t>(y) * kGridSide + static_cast<std::size_t>(x)];
                if (max_component(-weights) <= 1e-9)
                    depth = std::min(depth, glm::dot(weights, corner_depths));
            }
        }
    }
    const double deepest =
        std::ranges::max(depths, {}, [](double depth) { return depth == kUnseen ? -kUnseen : depth; });
    std::ranges::replace(depths, kUnseen, deepest == kUnseen ? 0.0 : deepest);
    return depths;
}

// Returns a block that reaches from the depth `top` to a floor with these depths at the nodes of the grid.
Shape block_over(const SweepFrame& frame, const BoxOf<glm::dvec2>& area, double top,
                 std::span<const double> floor) {
    constexpr Index kSide = kGridSide;
    Mesh mesh;
    for (int node = 0; const double depth : floor) {
        mesh.vertices.push_back({frame.to_world(grid_point(area, node), top)});
        mesh.vertices.push_back({frame.to_world(grid_point(area, node++), std::max(depth, top + 1e-4))});
    }
    const auto add_quad = [&](Index a, Index b, Index c, Index d) {
        mesh.triangles.insert(mesh.triangles.end(), {{{a, b, c}}, {{a, c, d}}});
    };
    const auto add_wall = [&](Index from, Index to) { add_quad(2 * from, 2 * to, 2 * to + 1, 2 * from + 1); };
    for (Index row = 0; row + 1 < kSide; ++row) {
        for (Index node = row * kSide; node + 1 < (row + 1) * kSide; ++node) {
            add_quad(2 * node, 2 * (node + kSide), 2 * (node + kSide + 1), 2 * (node + 1));
            add_quad(2 * node + 1, 2 * (node + 1) + 1, 2 * (node + kSide + 1) + 1, 2 * (node + kSide) + 1);
        }
        add_wall(row, row + 1);
        add_wall((kSide - 1) * kSide + row + 1, (kSide - 1) * kSide + row);
        add_wall((row + 1) * kSide, row * kSide);
        add_wall((row + 1) * kSide - 1, (row + 2) * kSide - 1);
    }
    return prepare(std::move(mesh), {}, {.make_uvs = false});
}

// The tool is what the stroke covers of a block whose floor follows the body's surface.
Mesh make_engraver(const Body& body, Stroke stroke, double depth) {
    constexpr double kWidestGroove = 0.005;
    const SweepFrame frame(sweep_of(stroke), body.motion.pose.position);
    const double radius = 1.05 * body.bounding_radius();
    const double top = frame.in_front_of_eye(-radius);
    const double start = frame.in_front_of_eye(-1.1 * radius) - 1e-3 * radius;
    const double width = std::max(stroke.width / frame.spread_at(frame.from_world(stroke.points[0]).z),
                                  std::min(0.5 * depth, kWidestGroove));
    BoxOf<glm::dvec2> area;
    for (glm::dvec3& point : stroke.points) {
        const glm::dvec2 ray = frame.from_world(point);
        area.add(glm::clamp(ray, -2.0 * radius, 2.0 * radius));
        point = frame.to_world(ray, start);
    }
    area = area.expanded(3.0 * width);
    stroke.width = stroke.closed ? 0.0 : width * frame.spread_at(start);
    std::vector<double> floor = front_depths(body, frame, area);
    for (double& node : floor) node += std::min(depth, 2.0 * radius);
    Mesh tool;
    for (const Piece& piece :
         intersect(block_over(frame, area, top, floor), stroke_tool(stroke, 8.0 * radius)).pieces)
        append(tool, piece.shape.mesh());
    return tool;
}

const Body* body_under(const Stroke& stroke, std::span<const Body> bodies) {
    constexpr int kSamples = 40;
    constexpr double kFarBack = 20.0;
    const Sweep sweep = sweep_of(stroke);
    std::map<const Body*, int> hits;
    for (int k = 0; k < kSamples; ++k) {
        const double place = (k + 0.5) / kSamples * static_cast<double>(stroke.points.size() - 1);
        const auto index = static_cast<std::size_t>(place);
        const glm::dvec3 point = glm::mix(stroke.points[index], stroke.points[index + 1], glm::fract(place));
        const glm::dvec3 direction = sweep.ray_at(point);
        if (const Body* body =
                pick_body({sweep.eye.value_or(point - kFarBack * direction), direction}, bodies))
            ++hits[body];
    }
    return hits.empty()
               ? nullptr
               : std::ranges::max_element(hits, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace

void engrave_in_scene(Scene& scene, const Stroke& stroke, double depth) {
    validate(stroke);
    const Body* body = body_under(stroke, scene.bodies.all());
    if (body == nullptr) return;
    Mesh tool = make_engraver(*body, stroke, depth);
    if (tool.triangles.empty()) return;
    const glm::dvec3 outward = -sweep_of(stroke).ray_at(stroke.points[stroke.points.size() / 2]);
    if (const std::optional<Index> rest = take_out(
            scene, *body, prepare(std::move(tool), {}, {.make_uvs = false}), glm::dmat4(1.0), outward))
        refit_collider(scene, *rest);
}

}  // namespace kerf
