// One cut, made again by the real cutter with its trace kept. All that the lesson shows comes from here.
#pragma once

#include "lesson/page.hpp"
#include "library/cut/cut_trace.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

struct TracedCut {
    TracedCut(const LastCut& last, const Plane& plane);

    Body body;
    /// There is none if the plane has been moved since the swipe, or came from dicing.
    std::optional<Blade> blade;
    Plane world_plane;
    Plane local_plane;
    glm::dmat4 to_world;
    CutTrace trace;
    CutResult result;

    [[nodiscard]] const Mesh& mesh() const { return body.shape.mesh(); }
    [[nodiscard]] glm::dvec3 world(const glm::dvec3& local) const {
        return to_world * glm::dvec4(local, 1.0);
    }
    [[nodiscard]] Corners world(const Corners& local) const {
        return {world(local[0]), world(local[1]), world(local[2])};
    }
    /// Returns the point of the plane that is nearest to the body's centre.
    [[nodiscard]] glm::dvec3 foot() const;
    /// Returns how far the body reaches from its centre.
    [[nodiscard]] double size() const { return body.collider_radius; }

    /// Returns the section of the side whose opening faces the eye.
    [[nodiscard]] const Section& section_facing(const glm::dvec3& eye) const;
    [[nodiscard]] bool is_new_cap(const Mesh& piece, const Triangle& triangle) const;
    /// Returns all pieces on one side as one mesh, with or without this cut's caps.
    [[nodiscard]] Mesh side_mesh(Side side, bool capped) const;
    [[nodiscard]] Corners corners_of(const Ear& ear) const;
    /// Tells whether the vertex faces the eye. A sheet is seen from both sides.
    [[nodiscard]] bool shows(const Vertex& vertex, const glm::dvec3& eye) const;
    /// Draws the plane as a square round the body, which is moved by `offset`.
    void draw_plane(Page& page, const glm::dvec3& offset = glm::dvec3(0.0)) const;
};

}  // namespace kerf
