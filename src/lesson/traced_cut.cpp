#include "lesson/traced_cut.hpp"

#include "library/geometry/plane.hpp"

namespace kerf {

TracedCut::TracedCut(const LastCut& last, const Plane& plane)
    : body(last.body),
      blade(plane == last.plane ? last.blade : std::nullopt),
      world_plane(normalized(plane)),
      local_plane(normalized(to_model_space(plane, body.model_to_world()))),
      to_world(body.model_to_world()),
      result(cut_traced(body.shape, local_plane, trace)) {
    // The cutter turns the lower side's segments round, but has no need to list them in their new order.
    for (Loop& loop : trace.sections.sides[1].loops) {
        if (trace.sections.mirrored) std::ranges::reverse(loop);
    }
}

glm::dvec3 TracedCut::foot() const {
    const glm::dvec3 centre = body.motion.pose.position;
    return centre - world_plane.normal * signed_distance(world_plane, centre);
}

const Section& TracedCut::section_facing(const glm::dvec3& eye) const {
    return trace.sections.sides[signed_distance(world_plane, eye) < 0.0 ? 0 : 1];
}

bool TracedCut::is_new_cap(const Mesh& piece, const Triangle& triangle) const {
    const glm::vec3 normal = piece.vertices[triangle.corners[0]].normal;
    const auto on_plane = [&](Index v) {
        return std::abs(signed_distance(local_plane, piece.vertices[v].position)) <= body.shape.tolerance();
    };
    return triangle.material == kCapMaterial &&
           std::abs(glm::dot(glm::dvec3(normal), local_plane.normal)) > 0.999 &&
           std::ranges::all_of(triangle.corners, on_plane);
}

Mesh TracedCut::side_mesh(Side side, bool capped) const {
    Mesh all;
    for (const Piece& piece : result.pieces) {
        if (piece.above == (side == Side::Above)) append(all, piece.shape.mesh());
    }
    if (!capped)
        std::erase_if(all.triangles, [&](const Triangle& triangle) { return is_new_cap(all, triangle); });
    return all;
}

Corners TracedCut::corners_of(const Ear& ear) const {
    const std::vector<glm::vec3>& points = trace.geometry.points;
    return {points[ear.points[0]], points[ear.points[1]], points[ear.points[2]]};
}

bool TracedCut::shows(const Vertex& vertex, const glm::dvec3& eye) const {
    return body.volume == 0.0 ||
           glm::dot(glm::dmat3(to_world) * glm::dvec3(vertex.normal), eye - world(vertex.position)) > 0.0;
}

void TracedCut::draw_plane(Page& page, const glm::dvec3& offset) const {
    const glm::dvec3 across = perpendicular(world_plane.normal) * (1.05 * size());
    const glm::dvec3 up = glm::cross(world_plane.normal, across);
    const glm::dvec3 middle = foot() + offset;
    const std::array corners{middle - across - up, middle + across - up, middle + across + up,
                             middle - across + up};
    for (std::size_t k = 0; k < 4; ++k)
        page.overlay.lines.push_back(
            {corners[k], corners[(k + 1) % 4], palette::faint(palette::kWhite, 0.55F), 1.5F});
    for (std::size_t k = 1; k < 3; ++k)
        page.overlay.patches.push_back(
            {{corners[0], corners[k], corners[k + 1]}, palette::faint(palette::kWhite, 0.05F)});
    page.draw_list.cut_plane = glm::dvec4(world_plane.normal, world_plane.distance);
}

}  // namespace kerf
