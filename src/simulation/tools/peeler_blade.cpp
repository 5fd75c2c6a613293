#include "simulation/tools/peeler_blade.hpp"

#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

bool lies_ahead(const BladeSection& section, const BladeSection& of, double least) {
    const auto is_ahead = [&](const glm::dvec2& point) {
        return glm::dot(section.place(point) - of.frame.position, of.ahead()) / least > 1.0;
    };
    return std::ranges::all_of(section.edge, is_ahead) && std::ranges::all_of(section.top, is_ahead);
}

// The edge's vertices get the normals of the edge alone, so that a pass looks like one long facet.
void add_ring(const BladeSection& section, Mesh& mesh) {
    const std::vector<glm::dvec2>& edge = section.edge;
    for (std::size_t k = 0; k < edge.size(); ++k) {
        const glm::dvec2 along =
            glm::normalize(edge[std::min(k + 1, edge.size() - 1)] - edge[k == 0 ? 0 : k - 1]);
        mesh.vertices.push_back(
            {section.place(edge[k]), section.frame.rotation * glm::dvec3(along.y, -along.x, 0.0)});
    }
}

}  // namespace

BladeSize blade_size_for(const Body& body) {
    constexpr double kWidthPerRadius = 0.38;
    constexpr double kStripWidthPerRadius = 1.5;
    constexpr double kDepthPerWidth = 0.055;
    const Anatomy& anatomy = *body.asset->anatomy;
    const glm::dvec3 size = body.local_bounds.size();
    const double radius = -max_component(-size) / 2.0;
    const double middling = (size.x + size.y + size.z - max_component(size)) / 2.0 - radius;
    const double width = anatomy.peels_in_strips ? std::clamp(kStripWidthPerRadius * radius, 0.004, 0.1)
                                                 : std::clamp(kWidthPerRadius * middling, 0.004, 0.03);
    const double skin =
        static_cast<double>(anatomy.skin_depth) * std::cbrt(glm::determinant(body.model_to_body));
    return {width, std::max(skin, kDepthPerWidth * width), (anatomy.peels_in_strips ? 0.25 : 0.4) * width,
            anatomy.peels_in_strips || !anatomy.membranes.empty()};
}

glm::dquat frame_with(const glm::dvec3& y, const glm::dvec3& z) {
    const glm::dvec3 x = normalize_or(glm::cross(y, z), perpendicular(y));
    return glm::quat_cast(glm::dmat3(x, y, glm::cross(x, y)));
}

Shape swept_blade(const BladeSection& from, const BladeSection& to) {
    const Index count = count_of(from.edge);
    Mesh mesh;
    add_ring(from, mesh);
    add_ring(to, mesh);
    const auto add_quad = [&](const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                              const glm::dvec3& d) {
        add_flat_triangle(mesh, {a, b, c});
        add_flat_triangle(mesh, {a, c, d});
    };
    for (Index k = 0; k + 1 < count; ++k) {
        mesh.triangles.insert(mesh.triangles.end(),
                              {{{k, k + 1, count + k + 1}}, {{k, count + k + 1, count + k}}});
        add_quad(from.place(from.top[k]), to.place(to.top[k]), to.place(to.top[k + 1]),
                 from.place(from.top[k + 1]));
        add_quad(from.place(from.edge[k]), from.place(from.top[k]), from.place(from.top[k + 1]),
                 from.place(from.edge[k + 1]));
        add_quad(to.place(to.edge[k]), to.place(to.edge[k + 1]), to.place(to.top[k + 1]),
                 to.place(to.top[k]));
    }
    add_quad(from.place(from.edge[0]), to.place(to.edge[0]), to.place(to.top[0]), from.place(from.top[0]));
    add_quad(from.place(from.edge.back()), from.place(from.top.back()), to.place(to.top.back()),
             to.place(to.edge.back()));
    return prepare(std::move(mesh), {}, {.make_uvs = false});
}

glm::dvec3 SkinGuide::nearest(const glm::dvec3& point) {
    for (const double reach : {0.12 * size_.width, size_.width}) {
        const Index triangle = query_.nearest_triangle(point, reach);
        if (triangle != kNone)
            return closest_point(corners_of(surface_, surface_.triangles[triangle]), point);
    }
    return point;
}

std::optional<Plane> SkinGuide::tangent_plane(const glm::dvec3& point, double reach) {
    const Index triangle = query_.nearest_triangle(point, reach / 2.0);
    if (triangle == kNone) return std::nullopt;
    const Corners corners = corners_of(surface_, surface_.triangles[triangle]);
    return plane_through(corners[0], normalize_or(area_vector(corners), glm::dvec3(0, 1, 0)));
}

BladeSection SkinGuide::section_in(const Pose& frame) {
    // The middle of a straight blade lies a little deeper, so that two passes over a flat face never
    // coincide.
    constexpr double kKeel = 0.0075;
    const int spans = size_.is_curved ? 4 : 2;
    BladeSection section{frame};
    double highest = 0.0;
    for (int k = 0; k <= spans; ++k) {
        const double x = size_.width * (static_cast<double>(k) / spans - 0.5);
        const glm::dvec3 found =
            glm::inverse(frame.rotation) * (nearest(section.place({x, 0.0})) - frame.position);
        const double height = std::clamp(found.y, -0.3 * size_.width, 0.2 * size_.width);
        // On a round surface, a curved blade's edge is narrower than the skin above it.
        const double narrowing =
            x == 0.0 || !size_.is_curved
                ? 1.0
                : std::clamp(1.0 + 2.0 * height * (size_.depth - height) / (x * x), 0.6, 1.0);
        section.edge.emplace_back(x * narrowing, height - size_.depth);
        section.top.emplace_back(x, 0.0);
        highest = std::max(highest, height);
    }
    if (!size_.is_curved)
        section.edge[1].y =
            std::min(section.edge[1].y, (section.edge[0].y + section.edge[2].y) / 2.0) - kKeel * size_.width;
    for (glm::dvec2& point : section.top) point.y = highest + 0.15 * size_.width;
    return section;
}

// The normal is that of a patch as wide as the blade, so small bumps do not tilt it.
BladeSection SkinGuide::section_at(const glm::dvec3& point, glm::dvec3 normal, const glm::dvec3& ahead) {
    const glm::dmat3 reach = glm::mat3_cast(frame_with(normal, ahead)) * (size_.width / 2.0);
    const glm::dvec3 facing = glm::cross(nearest(point + reach[2]) - nearest(point - reach[2]),
                                         nearest(point + reach[0]) - nearest(point - reach[0]));
    if (glm::dot(facing, normal) > 0.3 * glm::length(facing)) normal = glm::normalize(facing);
    return section_in({point, frame_with(normal, ahead)});
}

std::optional<BladeSection> SkinGuide::advanced(const BladeSection& from, const glm::dvec3& wanted) {
    // In a sharper turn, the blade's inner end would move backward.
    const double sharpest = 1.5 * size_.stride / size_.width;
    const double least = 0.04 * size_.stride;
    const glm::dvec3 local = glm::inverse(from.frame.rotation) * wanted;
    const double turn = std::clamp(std::atan2(local.x, local.z), -sharpest, sharpest);
    const auto turned = [&](double angle) { return glm::angleAxis(angle, from.normal()) * from.ahead(); };
    BladeSection next = section_at(nearest(from.frame.position + size_.stride * turned(turn / 2.0)),
                                   from.normal(), turned(turn));
    for (int attempt = 0; attempt < 3; ++attempt) {
        if (lies_ahead(next, from, least) && lies_ahead(from, next, -least)) return next;
        next = section_in({next.frame.position, glm::slerp(next.frame.rotation, from.frame.rotation, 0.5)});
    }
    return std::nullopt;
}

}  // namespace kerf
