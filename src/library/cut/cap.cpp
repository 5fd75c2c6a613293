// Step 7 of a cut: fills each side's outlines with triangles.
#include <algorithm>
#include <limits>

#include "library/cut/cut_trace.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

Triangulation reversed(Triangulation triangulation) {
    for (Ear& ear : triangulation.ears) std::swap(ear.points[0], ear.points[2]);
    return triangulation;
}

// Two caps can meet along the floor of a groove. The skin ends at that edge too, so it must not be marked as
// a diagonal. Only a plane through existing vertices can make such an edge.
IndexMap<2> outline_edges(const Section& section, const PlaneGeometry& geometry) {
    IndexMap<2> outline;
    for (const auto [from, to] :
         geometry.passes_through_vertices ? std::span(section.segments) : std::span<const Segment>()) {
        outline.intern({from, to});
    }
    return outline;
}

// Gives the cap's vertices the values of the skin at the same points, and a tangent that follows the cap's u.
// Returns whether the values are the same all over the cap, which later cuts may then treat as one flat face.
bool add_channel_values(Side side, const CapUvs& uvs, CutGeometry& geometry) {
    if (geometry.channels.empty()) return true;
    const Index first = count_of(geometry.vertices);
    std::vector<Index> skin_vertex(geometry.points.size());
    for (Index v = first; v-- > 0;) skin_vertex[geometry.vertices[v].point] = v;
    append_copies(geometry.channels, geometry.channels, skin_vertex);

    // Both caps have the same UVs but opposite normals, so one of them is mirrored.
    const glm::vec4 tangent(uvs.tangent(), side == Side::Below ? 1.0F : -1.0F);
    bool uniform = true;
    for (Channel& channel : geometry.channels) {
        const std::span<float> values = std::span(channel.values).subspan(first * channel.width);
        for (std::size_t k = 0; k < values.size(); ++k) {
            if (channel.kind == ChannelKind::Tangent) values[k] = tangent[static_cast<int>(k % 4)];
            uniform = uniform && values[k] == values[k % channel.width];
        }
    }
    return uniform;
}

// Returns a loop's area, less a band along it that is far wider than rounding. A hole's is negative.
float wide_area_of(const Loop& loop, const ProjectedSection& view) {
    constexpr std::int64_t kBandInTolerances = 64;
    double twice_area = 0.0;
    std::int64_t length = 0;
    GridPoint from = view.points[loop.back()];
    for (const Index point : loop) {
        twice_area += static_cast<double>(orient2d(view.points[loop.back()], from, view.points[point]));
        length += chebyshev_distance(std::exchange(from, view.points[point]), view.points[point]);
    }
    return static_cast<float>(twice_area / 2.0 - 2.0 *
                                                     static_cast<double>(kBandInTolerances * view.tolerance) *
                                                     static_cast<double>(length));
}

// Adds a face for each loop, and joins it to the skin along the loop. Returns the first of these faces.
Index add_cap_faces(const Section& section, std::span<const float> wide_areas, CutGeometry& geometry) {
    const Index first = count_of(geometry.faces);
    // A piece that has caps on both sides is above, so one upper cap outvotes any number of lower ones.
    const float vote = section.side == Side::Above ? std::numeric_limits<float>::infinity() : -1.0F;
    for (Index loop = 0; loop < section.loops.size(); ++loop) {
        geometry.faces.push_back({index_of(section.side), kNone, vote, wide_areas[loop]});
        geometry.joined_faces.emplace_back(first + loop, first + section.triangulation.outer_of[loop]);
        const Loop& segments = section.loops[loop];
        append_each(geometry.joined_faces, segments.size(),
                    [&](Index k) { return std::pair(first + loop, section.faces[segments[k]]); });
    }
    return first;
}

// A cap gets vertices of its own, since its normal and UVs differ from the skin's.
void add_cap_triangles(const Section& section, const glm::vec3& normal, const CapUvs& uvs,
                       const CutTriangle& blank, PlaneGeometry& geometry) {
    if (section.triangulation.ears.empty()) return;
    const bool is_flat_face = add_channel_values(section.side, uvs, geometry);
    const Index first = geometry.next_vertex();
    // A vertex that no ear uses is never copied into a piece.
    for (Index point = 0; point < geometry.points.size(); ++point) {
        Vertex& vertex = geometry.add_vertex(point);
        vertex.position = geometry.points[point];
        vertex.normal = normal;
        vertex.uv = uvs(geometry.points[point]);
    }
    const IndexMap<2> outline = outline_edges(section, geometry);
    const auto flags =
        static_cast<std::uint16_t>(blank.triangle.flags | (is_flat_face ? flag::kDiagonals : 0U));
    const std::vector<Ear>& ears = section.triangulation.ears;
    append_each(geometry.triangles, ears.size(), [&](Index e) {
        const auto [a, b, c] = ears[e].points;
        return CutTriangle{{{first + a, first + b, first + c}, blank.triangle.material, flags},
                           blank.face + ears[e].loop};
    });
    const std::span<CutTriangle> added = std::span(geometry.triangles).last(ears.size());
    for (std::size_t e = 0; e < ears.size() && outline.size() > 0; ++e) {
        for (Index k = 0; k < 3; ++k) {
            if (outline.find({ears[e].points[k], ears[e].points[next_corner(k)]}) != kNone)
                added[e].triangle.flags &= static_cast<std::uint16_t>(~flag::diagonal(k));
        }
    }
}

}  // namespace

void cap(const ShapeData& model, Sections& sections, const Plane& plane, const CapOptions& options,
         PlaneGeometry& geometry) {
    const CapUvs uvs(model.source_info, plane.normal, options.uv_length);
    std::vector<float> wide_areas;
    for (Section& section : sections.sides) {
        if (section.loops.empty()) continue;
        if (sections.mirrored && section.side == Side::Below) {
            section.triangulation = reversed(sections.sides[0].triangulation);
        } else {
            const ProjectedSection view = project_section(model, geometry, plane, section);
            section.triangulation = triangulate(view.points, view.loops, view.tolerance, view.solids);
            wide_areas.clear();
            for (const Loop& loop : view.loops) wide_areas.push_back(wide_area_of(loop, view));
        }
        const CutTriangle blank{{{}, options.material, flag::cut_number(geometry.cut_number)},
                                add_cap_faces(section, wide_areas, geometry)};
        add_cap_triangles(section, cap_normal(plane, section.side), uvs, blank, geometry);
    }
}

}  // namespace kerf
