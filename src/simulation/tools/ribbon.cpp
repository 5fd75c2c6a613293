#include "simulation/tools/ribbon.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include "library/geometry/plane.hpp"
#include "simulation/tools/held_group.hpp"

namespace kerf {
namespace {

glm::dquat about_x(double angle) {
    return glm::angleAxis(angle, glm::dvec3(1, 0, 0));
}

// The rod runs through the middle of the ribbon's thickness.
Pose node_of(const BladeSection& section, const BladeSize& size) {
    return {section.place({0.0, -0.6 * size.depth}), section.frame.rotation};
}

// Returns a shape's channels, which end with the vertices' places in the model.
Channels channels_with_places(const Shape& shape, float thickness) {
    Channels channels = shape.channels();
    if (has_model_positions(channels)) return channels;
    Channel& places = channels.emplace_back(Channel{kModelPositionChannel, ChannelKind::Linear, 4, {}});
    for (const Vertex& vertex : shape.mesh().vertices)
        places.values.insert(places.values.end(),
                             {vertex.position.x, vertex.position.y, vertex.position.z, thickness});
    return channels;
}

void append_values(Channels& channels, const Channels& more) {
    if (channels.empty()) {
        channels = more;
        return;
    }
    for (std::size_t k = 0; k < more.size(); ++k) append_range(channels[k].values, std::span(more[k].values));
}

bool lies_in(const Plane& plane, const Mesh& mesh, const Triangle& triangle, double tolerance) {
    return triangle.material == kCapMaterial &&
           std::ranges::all_of(corners_of(mesh, triangle), [&](const glm::dvec3& corner) {
               return std::abs(signed_distance(plane, corner)) <= tolerance;
           });
}

class FallingRibbon : public Activity {
public:
    explicit FallingRibbon(Ribbon ribbon) : ribbon_(std::move(ribbon)) {}

    bool step(Scene& scene) override {
        constexpr double kLongestFall = 2.5;
        constexpr double kSlow = 0.04;
        constexpr int kStillSteps = 24;
        const PhysicsWorld& world = scene.bodies.world();
        ribbon_.step(nullptr, world.gravity(), [&](const glm::dvec3& point, double reach) {
            return world.surfaces_near(point, reach);
        });
        still_steps_ = ribbon_.rod().top_speed() < kSlow ? still_steps_ + 1 : 0;
        return (++steps_ * kStepSeconds < kLongestFall && still_steps_ < kStillSteps) || !end_early(scene);
    }

    bool end_early(Scene& scene) override {
        constexpr double kFalling = 0.3;
        Body body = set(scene);
        body.motion.asleep = ribbon_.rod().top_speed() < kFalling;
        scene.bodies.reserve_room(-1);
        scene.bodies.add(std::move(body));
        return true;
    }

    void complete(const Scene& scene, Board& board) const override { board.bodies.push_back(set(scene)); }
    void show(const Scene& /*scene*/, Shown& shown) const override {
        shown.surfaces.push_back(ribbon_.surface());
    }

private:
    [[nodiscard]] Body set(const Scene& scene) const {
        Body body = ribbon_.to_body();
        body.born = scene.step_count;
        return body;
    }

    Ribbon ribbon_;
    int steps_ = 0;
    int still_steps_ = 0;
};

}  // namespace

Ribbon::Ribbon(const Body& fruit, const BladeSection& start, const BladeSize& size)
    : asset_(fruit.asset),
      looks_{fruit.looks.ripeness},
      model_to_body_(fruit.model_to_body),
      model_to_world_(fruit.model_to_world()),
      size_(size),
      tolerance_(8.0 * fruit.shape.tolerance()),
      rod_((fruit.motion.pose * node_of(start, size)).position,
           {0.42 * size.width, 0.6 * size.depth + 0.0008}),
      nodes_{node_of(start, size)} {}

Plane Ribbon::plane_at(std::size_t node) const {
    return normalized(to_model_space(
        plane_through(nodes_[node].position, nodes_[node].rotation * glm::dvec3(0, 0, 1)), model_to_body_));
}

// The faces between two pieces are left out, so that the ribbon is one solid.
void Ribbon::add_piece(const Shape& piece) {
    const std::size_t link = links_.size() - 1;
    const Plane start = plane_at(link);
    const Plane end = plane_at(link + 1);
    const Mesh& mesh = piece.mesh();
    const Index first = count_of(flat_.vertices);
    for (const Vertex& vertex : mesh.vertices) {
        const double past = signed_distance(start, vertex.position);
        const double left = -signed_distance(end, vertex.position);
        // A vertex between two pieces must move in exactly the same way in both.
        along_.push_back(static_cast<double>(link) + (past <= tolerance_   ? 0.0
                                                      : left <= tolerance_ ? 1.0
                                                                           : past / (past + left)));
    }
    append_range(flat_.vertices, std::span(mesh.vertices));
    append_values(channels_, channels_with_places(piece, static_cast<float>(4.0 * size_.depth)));
    for (const Triangle& triangle : mesh.triangles) {
        if (link > 0 && lies_in(start, mesh, triangle, tolerance_)) continue;
        const auto [a, b, c] = triangle.corners;
        (lies_in(end, mesh, triangle, tolerance_) ? end_face_ : flat_.triangles)
            .push_back({{first + a, first + b, first + c}, triangle.material});
    }
}

void Ribbon::extend(const Body& fruit, const BladeSection& section, std::span<const Shape> pieces) {
    // A ribbon curls a little more tightly than it grew, and a strip bends back. These are radians a stride.
    const double curl = asset_->anatomy->peels_in_strips ? -0.16 : 0.07;
    const Pose node = node_of(section, size_);
    const glm::dvec3 chord = node.position - nodes_.back().position;
    const glm::dquat middle = glm::slerp(nodes_.back().rotation, node.rotation, 0.5);
    const glm::dquat link = glm::dquat(middle * glm::dvec3(0, 0, 1), glm::normalize(chord)) * middle;
    const glm::dquat bend = glm::inverse(links_.empty() ? link : links_.back()) * link * about_x(curl);
    rod_.extend((fruit.motion.pose * node).position, fruit.motion.pose.rotation * link, glm::length(chord),
                bend);
    nodes_.push_back(node);
    links_.push_back(link);
    end_face_.clear();
    for (const Shape& piece : pieces) add_piece(piece);
    model_to_world_ = fruit.model_to_world();
    shown_.reset();
}

void Ribbon::step(const Body* fruit, double gravity, const Rod::SurfaceQuery& surfaces_near) {
    // A blade lifts a ribbon off the fruit at a low angle, and fingers pull a strip right back.
    const double lift_angle = asset_->anatomy->peels_in_strips ? 1.5 : 0.55;
    std::optional<Pose> grip;
    if (fruit != nullptr) {
        grip = fruit->motion.pose * nodes_.back() * Pose{.rotation = about_x(lift_angle)};
        model_to_world_ = fruit->model_to_world();
    }
    rod_.step(grip, gravity, surfaces_near);
    shown_.reset();
}

// Each matrix takes the ribbon near a node from the model to where it is now.
std::vector<glm::dmat4> Ribbon::node_matrices(const glm::dmat4& from_world, double thickening) const {
    const auto turn_of = [&](std::size_t link) { return rod_.frame(link) * glm::inverse(links_[link]); };
    std::vector<glm::dmat4> matrices;
    for (std::size_t k = 0; k < nodes_.size(); ++k) {
        const glm::dquat turn =
            glm::slerp(turn_of(k == 0 ? 0 : k - 1), turn_of(std::min(k, links_.size() - 1)), 0.5);
        const glm::dmat4 now = Pose{rod_.position(k), turn * nodes_[k].rotation}.matrix();
        matrices.push_back(from_world * glm::scale(now, {1.0, thickening, 1.0}) *
                           glm::inverse(nodes_[k].matrix()) * model_to_body_);
    }
    return matrices;
}

Mesh Ribbon::skinned(const std::vector<glm::dmat4>& matrices, bool has_end) const {
    Mesh mesh = flat_;
    if (has_end) append_range(mesh.triangles, std::span(end_face_));
    for (std::size_t v = 0; v < along_.size(); ++v) {
        const auto node = static_cast<std::size_t>(along_[v]);
        const double share = glm::fract(along_[v]);
        const glm::dmat4 matrix =
            share == 0.0 ? matrices[node] : matrices[node] * (1.0 - share) + matrices[node + 1] * share;
        Vertex& vertex = mesh.vertices[v];
        vertex.position = matrix * glm::dvec4(vertex.position, 1.0);
        vertex.normal = normalize_or(glm::dmat3(matrix) * glm::dvec3(vertex.normal), glm::dvec3(0, 1, 0));
    }
    return mesh;
}

Shown::Surface Ribbon::surface() const {
    if (!shown_)
        shown_ = {std::make_shared<const Mesh>(skinned(node_matrices(glm::dmat4(1.0), 1.0), true)),
                  std::make_shared<const Channels>(channels_), asset_, looks_};
    return *shown_;
}

// Skinning changes the volume a little, so the ribbon is made thicker or thinner until that is right again.
Mesh Ribbon::set_in_model(bool is_attached) const {
    const std::vector<glm::dmat4> unmoved(nodes_.size(), glm::dmat4(1.0));
    const double wanted = measure_volume(skinned(unmoved, true)).volume();
    double thickening = 1.0;
    std::vector<glm::dmat4> matrices;
    for (int round = 0; round < 4; ++round) {
        matrices = node_matrices(glm::inverse(model_to_world_), thickening);
        if (is_attached) matrices.back() = unmoved.back();
        const double volume = measure_volume(skinned(matrices, true)).volume();
        if (!(volume > 0.0) || std::abs(volume - wanted) < 1e-5 * wanted) break;
        thickening = std::clamp(thickening * wanted / volume, 0.5, 2.0);
    }
    return skinned(matrices, !is_attached);
}

Collider Ribbon::hulls_of(const Mesh& mesh) const {
    constexpr std::size_t kMostHulls = 24;
    constexpr int kDirections = 20;
    const std::size_t links_per_hull = links_.size() / kMostHulls + 2;
    Collider hulls(links_.size() / links_per_hull + 1);
    for (const auto& [corners, material, flags] : mesh.triangles) {
        const auto link =
            static_cast<std::size_t>(std::min({along_[corners[0]], along_[corners[1]], along_[corners[2]],
                                               static_cast<double>(links_.size() - 1)}));
        for (const Index corner : corners)
            hulls[link / links_per_hull].push_back(mesh.vertices[corner].position);
    }
    std::erase_if(hulls, [](const ConvexHull& hull) { return hull.empty(); });
    for (ConvexHull& hull : hulls) hull = extreme_points(hull, kDirections);
    return hulls;
}

Body Ribbon::to_body() const {
    Mesh mesh = set_in_model(false);
    Collider hulls = hulls_of(mesh);
    Body body = make_body(asset_, prepare(std::move(mesh), channels_, {.make_uvs = false}), std::move(hulls),
                          model_to_world_);
    body.is_peel = true;
    body.looks = looks_;
    return body;
}

// The fruit's face at the ribbon's end is the mirror image of the ribbon's own end face, so both are left
// out.
std::pair<Shape, Collider> Ribbon::joined_to(const Body& fruit) const {
    const Mesh strip = set_in_model(true);
    const Plane end = plane_at(links_.size());
    const Box near = bounds_of(flat_, end_face_).expanded(static_cast<float>(tolerance_));
    Mesh mesh = fruit.shape.mesh();
    std::erase_if(mesh.triangles, [&](const Triangle& triangle) {
        return lies_in(end, mesh, triangle, tolerance_) && near.contains(bounds_of(mesh, triangle));
    });
    append(mesh, strip);
    Channels channels = channels_with_places(fruit.shape, -max_component(-fruit.local_bounds.size()));
    append_values(channels, channels_);
    Collider hulls = *fruit.collider;
    std::ranges::move(hulls_of(strip), std::back_inserter(hulls));
    return {prepare(std::move(mesh), std::move(channels), {.make_uvs = false}), std::move(hulls)};
}

void drop_ribbon(Scene& scene, Ribbon ribbon) {
    scene.bodies.reserve_room(1);
    scene.activities.push_back(std::make_unique<FallingRibbon>(std::move(ribbon)));
}

}  // namespace kerf
