// Gives every corner a normal and a UV, and shares vertices between corners that agree. The work is done one
// fan at a time: a fan is the corners round one point that are connected through twins.
#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>
#include <utility>

#include "library/geometry/channel_values.hpp"
#include "library/repair/repair.hpp"

namespace kerf {
namespace {

constexpr float kUnitLengthSlack = 1e-6F;
constexpr float kCreaseCosine = 0.75F;  // This is about 41 degrees, so that a chamfer of 45 stays sharp.

// Returns the angle to within 1e-4 radians, and never zero or less. Unlike std::atan2, it can be vectorised.
float angle_from_cotangent(float cotangent) {
    constexpr float kQuarterPi = std::numbers::pi_v<float> / 4.0F;
    // With c = |cotangent|, the acute angle is pi / 4 - atan((c - 1) / (c + 1)). A polynomial gives the atan.
    const float x = 1.0F - 2.0F / (std::abs(cotangent) + 1.0F);
    const float s = x * x;
    const float atan = x * (0.99921F + s * (-0.321175F + s * (0.146264F - s * 0.038987F)));
    return 2.0F * kQuarterPi - std::copysign(kQuarterPi + atan, cotangent);
}

class VertexBuilder {
public:
    VertexBuilder(Mesh mesh, const Channels& channels, std::span<const HalfEdge> twins)
        : sources_(std::move(mesh.vertices)),
          channels_(&channels),
          twins_(twins),
          has_boundary_(std::ranges::count(twins, kNone) > 0),
          value_numbers_(number_equal_values(channels)) {
        result_.mesh.triangles = std::move(mesh.triangles);
        result_.channels = empty_like(channels);
    }

    // A corner indexes `sources_` until its fan has been added, and the new vertices from then on.
    [[nodiscard]] ShapeData build() && {
        measure_faces();
        choose_uv_axes();
        result_.mesh.vertices.reserve(sources_.size() + sources_.size() / 8);
        result_.welds.reserve(result_.mesh.vertices.capacity());
        for (Index t = 0; t < faces_.size(); ++t) {
            for (Index k = 0; k < 3; ++k) {
                if (!faces_[t].is_added[k]) add_fan(first_in_fan(3 * t + k));
            }
            result_.mesh.triangles[t].flags &= flag::kSheet;
        }
        return std::move(result_);
    }

private:
    static constexpr std::uint8_t kKeepUvs = 3;

    struct Face {
        glm::vec3 normal{0.0F, 1.0F, 0.0F};
        std::uint8_t uv_axis = kKeepUvs;  // Missing UVs are projected along this axis.
        std::array<bool, 3> is_added{};
    };

    // Consecutive corners of a fan that are sure to get the same vertex. Most fans are a single run.
    struct Run {
        HalfEdge first = 0;
        Index source = 0;
        Index group = 0;  // Runs with no crease between them are in one smoothing group.
    };

    void measure_faces() {
        const std::span<const Triangle> triangles = result_.mesh.triangles;
        faces_.resize(triangles.size());
        angles_.resize(3 * triangles.size());
        for (Index t = 0; t < triangles.size(); ++t) {
            const auto position = [&](Index k) -> const glm::vec3& {
                return sources_[triangles[t].corners[k]].position;
            };
            const glm::dvec3 ab = glm::dvec3(position(1)) - glm::dvec3(position(0));
            const glm::dvec3 ac = glm::dvec3(position(2)) - glm::dvec3(position(0));
            const glm::dvec3 facing = glm::cross(ab, ac);
            const double length = glm::length(facing);
            const double scale =
                1.0 / (length + 1e-200);  // A face without an area gets huge cotangents, not NaN.
            if (length > 0.0) faces_[t].normal = facing * scale;
            angles_[3 * t] = static_cast<float>(glm::dot(ab, ac) * scale);
            angles_[3 * t + 1] = static_cast<float>(glm::dot(ab, ab - ac) * scale);
            angles_[3 * t + 2] = static_cast<float>(glm::dot(ac, ac - ab) * scale);
        }
        for (float& angle : angles_) angle = angle_from_cotangent(angle);
    }

    void choose_uv_axes() {
        const std::span<const Triangle> triangles = result_.mesh.triangles;
        const auto needs_uvs = [](const Triangle& t) { return (t.flags & flag::kNeedsUvs) != 0; };
        if (std::ranges::none_of(triangles, needs_uvs)) return;
        bounds_ = bounds_of_used(sources_, triangles);
        for (Index t = 0; t < triangles.size(); ++t) {
            if (!needs_uvs(triangles[t])) continue;
            const glm::vec3 size = glm::abs(faces_[t].normal);
            faces_[t].uv_axis = size.z > std::max(size.x, size.y) ? 2 : size.y > size.x ? 1 : 0;
        }
    }

    [[nodiscard]] HalfEdge next_in_fan(HalfEdge corner) const {
        return twins_[corner] == kNone ? kNone : next_half_edge(twins_[corner]);
    }

    // Returns the corner at which an open fan begins. A closed fan begins at the corner that is given.
    [[nodiscard]] HalfEdge first_in_fan(HalfEdge given) const {
        for (HalfEdge corner = given; has_boundary_;) {
            const HalfEdge before = twins_[previous_half_edge(corner)];
            if (before == kNone) return corner;
            if (before == given) break;
            corner = before;
        }
        return given;
    }

    // Splits a fan into runs, gives all its corners the vertex `point`, and adds up the normal of each
    // smoothing group. Each face is weighted by its angle at the point, so that the result does not depend on
    // how faces were split into triangles. See Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal
    // Facets", 1998.
    void walk_fan(HalfEdge start, Index point) {
        runs_.clear();
        group_normals_.clear();
        const Face* const first = &faces_[triangle_of(start)];
        const Face* previous = first;
        Index source = kNone;
        glm::vec3 sum(0.0F);
        HalfEdge corner = start;
        do {
            Triangle& triangle = result_.mesh.triangles[triangle_of(corner)];
            Face& face = faces_[triangle_of(corner)];
            const Index own_source = std::exchange(triangle.corners[corner % 3], point);
            const bool is_crease = glm::dot(previous->normal, face.normal) <= kCreaseCosine;
            if (is_crease) group_normals_.emplace_back() = std::exchange(sum, glm::vec3(0.0F));
            // A flipped face is a run of its own, because whether its normal is reversed depends on the face.
            const bool is_flipped = (triangle.flags & flag::kFlipped) != 0;
            if (is_crease || is_flipped || own_source != source || face.uv_axis != previous->uv_axis)
                runs_.emplace_back() = {corner, own_source, count_of(group_normals_)};
            source = is_flipped ? kNone : own_source;
            sum += angles_[corner] * face.normal;
            face.is_added[corner % 3] = true;
            previous = &face;
            corner = next_in_fan(corner);
        } while (corner != start && corner != kNone);
        // In a closed fan, the last group may continue into the first.
        if (corner == start && !group_normals_.empty() &&
            glm::dot(previous->normal, first->normal) > kCreaseCosine)
            sum = group_normals_.front() += sum;
        group_normals_.emplace_back() = sum;
    }

    void add_fan(HalfEdge start) {
        const Index point = count_of(result_.mesh.vertices);
        walk_fan(start, point);
        fan_values_.clear();
        for (std::size_t r = 0; r < runs_.size(); ++r) {
            const Index vertex = find_or_add(make_vertex(runs_[r]), runs_[r].source, point);
            if (vertex == point) continue;
            const HalfEdge end = r + 1 < runs_.size() ? runs_[r + 1].first : start;
            for (HalfEdge corner = runs_[r].first; corner != end && corner != kNone;
                 corner = next_in_fan(corner))
                result_.mesh.triangles[triangle_of(corner)].corners[corner % 3] = vertex;
        }
    }

    [[nodiscard]] Vertex make_vertex(const Run& run) const {
        const Triangle& triangle = result_.mesh.triangles[triangle_of(run.first)];
        const auto& [face_normal, uv_axis, is_added] = faces_[triangle_of(run.first)];
        Vertex vertex = sources_[run.source];
        if (vertex.normal == glm::vec3(0.0F)) vertex.normal = group_normals_[run.group];
        if ((triangle.flags & flag::kFlipped) != 0 && glm::dot(vertex.normal, face_normal) < 0.0F)
            vertex.normal *= -1.0F;
        // A normal that already has unit length is left alone, so that it keeps its exact bits.
        if (std::abs(glm::length(vertex.normal) - 1.0F) > kUnitLengthSlack)
            vertex.normal = normalize_or(vertex.normal, face_normal);
        if (uv_axis == kKeepUvs) return vertex;
        const glm::vec3 place = (vertex.position - bounds_.low) / max_component(bounds_.size());
        vertex.uv = {uv_axis == 0 ? place.z : place.x, uv_axis == 1 ? place.z : place.y};
        return vertex;
    }

    // Only the point's latest vertices are searched, so that the tip of a fine cone does not take quadratic
    // time. A vertex that is missed is merely stored twice.
    Index find_or_add(const Vertex& vertex, Index source, Index point) {
        constexpr Index kMostSearched = 64;
        std::vector<Vertex>& vertices = result_.mesh.vertices;
        const Index added = count_of(vertices);
        const Index values = channels_->empty() ? 0 : value_numbers_[source];
        for (Index v = added - std::min(added - point, kMostSearched); v < added; ++v) {
            if (vertices[v].normal == vertex.normal && vertices[v].uv == vertex.uv &&
                vertices[v].color == vertex.color && fan_values_[v - point] == values)
                return v;
        }
        vertices.push_back(vertex);
        result_.welds.push_back(point);
        fan_values_.push_back(values);
        if (channels_->empty()) return added;
        append_copy(result_.channels, *channels_, source);
        if (glm::dot(vertex.normal, sources_[source].normal) < 0.0F)
            flip_tangent_signs(result_.channels, added);
        return added;
    }

    std::vector<Vertex> sources_;
    const Channels* channels_;
    std::span<const HalfEdge> twins_;
    bool has_boundary_;
    std::vector<Index> value_numbers_;
    ShapeData result_;
    std::vector<Face> faces_;
    std::vector<float> angles_;  // There is one for each corner.
    Box bounds_;
    std::vector<Run> runs_;
    std::vector<glm::vec3> group_normals_;
    std::vector<Index> fan_values_;  // This holds the value number of each vertex that the fan has added.
};

}  // namespace

void find_missing_attributes(RepairMesh& repair, bool make_uvs) {
    Mesh& mesh = repair.edit_attributes();
    std::bitset<kCapMaterial + 1> has_uvs;
    if (!make_uvs) has_uvs.set();
    const auto has_uv = [&](Index v) { return mesh.vertices[v].uv != glm::vec2(0.0F); };
    const auto lacks_normal = [&](Index v) { return mesh.vertices[v].normal == glm::vec3(0.0F); };
    for (const Triangle& triangle : mesh.triangles) {
        if (!has_uvs[triangle.material] && std::ranges::any_of(triangle.corners, has_uv))
            has_uvs.set(triangle.material);
    }
    for (Triangle& triangle : mesh.triangles) {
        if (!has_uvs[triangle.material]) triangle.flags |= flag::kNeedsUvs;
        if ((triangle.flags & flag::kPatch) != 0) continue;
        if (!has_uvs[triangle.material]) ++repair.repairs().supplied_uvs;
        if (std::ranges::any_of(triangle.corners, lacks_normal)) ++repair.repairs().supplied_normals;
    }
}

ShapeData finish_vertices(Mesh mesh, const Channels& channels, const std::vector<HalfEdge>& twins) {
    return VertexBuilder(std::move(mesh), channels, twins).build();
}

void supply_attributes(Mesh& mesh, Channels& channels) {
    RepairMesh repair(std::move(mesh), std::move(channels));
    drop_empty_faces(repair);
    if (repair.mesh().triangles.empty()) throw Error("the mesh has no triangle with an area");
    find_missing_attributes(repair, true);
    const std::vector<HalfEdge>& twins = repair.twins();
    ShapeData finished = finish_vertices(std::move(repair.edit_attributes()), repair.channels(), twins);
    mesh = std::move(finished.mesh);
    channels = std::move(finished.channels);
}

}  // namespace kerf
