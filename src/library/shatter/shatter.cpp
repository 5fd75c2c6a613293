// Shatters a shape by cutting it down to each Voronoi cell in turn.
#include "kerf/shatter.hpp"

#include <algorithm>
#include <string>

#include "library/cut/cut_trace.hpp"
#include "library/geometry/plane.hpp"
#include "library/shatter/voronoi_cell.hpp"

namespace kerf {
namespace {

using Region = BoxOf<glm::dvec3>;

Region bounds_of(std::span<const VoronoiCell> cells) {
    Region bounds;
    for (const VoronoiCell& cell : cells) bounds.add(cell.bounds);
    return bounds;
}

class Shatterer {
public:
    Shatterer(const Shape& shape, const CapOptions& options)
        : options_{options, PlaneSide::Below},
          cut_number_(shape.cut_count() + 1),
          margin_(kMarginInTolerances * shape.tolerance()) {}

    // Halves the cells again and again, and crops the shapes to each half. No cell then starts from the whole
    // mesh.
    void divide(std::vector<Shape> shapes, std::span<VoronoiCell> cells) {
        if (cells.size() == 1) return finish(std::move(shapes), cells[0]);
        const Region bounds = bounds_of(cells);
        crop(shapes, bounds.expanded(margin_));
        const int axis = largest_axis(bounds.size());
        std::ranges::sort(cells, {}, [axis](const VoronoiCell& cell) {
            return std::pair(cell.bounds.centre()[axis], cell.site);
        });
        divide(shapes, cells.first(cells.size() / 2));
        divide(std::move(shapes), cells.subspan(cells.size() / 2));
    }

    [[nodiscard]] std::vector<Fragment> fragments() && {
        std::ranges::stable_sort(fragments_, {}, &Fragment::site);
        return std::move(fragments_);
    }

private:
    // Cropping stays this far from the cells, so that none of its faces is left in a fragment.
    static constexpr double kMarginInTolerances = 64.0;

    void finish(std::vector<Shape> shapes, const VoronoiCell& cell) {
        for (const Bisector& face : cell.faces) keep_below(shapes, face.plane, cell.site < face.neighbour);
        for (Shape& shape : shapes) fragments_.push_back({std::move(shape), cell.site});
    }

    // A cut is made only if it saves more than it costs.
    void crop(std::vector<Shape>& shapes, const Region& region) const {
        constexpr std::size_t kLeastDropped = 200;
        constexpr std::size_t kSamples = 128;
        for (int k = 0; k < 6; ++k) {
            const glm::dvec3 axis = glm::dmat3(1.0)[k / 2];
            const Plane plane =
                k % 2 == 0 ? plane_through(region.high, axis) : plane_through(region.low, -axis);
            std::size_t all = 0;
            std::size_t dropped = 0;
            for (const Shape& shape : shapes) {
                // A few of the vertices are enough for an estimate.
                const std::vector<Vertex>& vertices = shape.mesh().vertices;
                const std::size_t stride = 1 + vertices.size() / kSamples;
                all += vertices.size();
                for (std::size_t v = 0; v < vertices.size(); v += stride)
                    dropped += signed_distance(plane, vertices[v].position) > 0.0 ? stride : 0U;
            }
            if (dropped >= kLeastDropped && 5 * dropped >= all) keep_below(shapes, plane, false);
        }
    }

    // A sheet can lie wholly in the plane. It goes to just one of the two cells there.
    void keep_below(std::vector<Shape>& shapes, const Plane& plane, bool keeps_plane) const {
        for (Shape& shape : std::exchange(shapes, {})) {
            CutTrace trace;
            CutResult result = cut_traced(shape, plane, trace, options_, cut_number_);
            for (Piece& piece : result.pieces) shapes.push_back(std::move(piece.shape));
            if (result.side == PlaneSide::Below || (keeps_plane && !trace.classes.has_above))
                shapes.push_back(std::move(shape));
        }
    }

    CutOptions options_;
    std::size_t cut_number_;
    double margin_;
    std::vector<Fragment> fragments_;
};

}  // namespace

std::vector<Fragment> shatter(const Shape& shape, std::span<const glm::dvec3> sites,
                              const CapOptions& options) {
    validate(options);
    if (sites.empty() || sites.size() > kMaxSites)
        throw Error("there must be 1 to " + std::to_string(kMaxSites) + " sites, not " +
                    std::to_string(sites.size()));
    for (std::size_t s = 0; s < sites.size(); ++s) validate(sites[s], "site " + std::to_string(s));

    const Box box = bounds_of(shape.mesh());
    const Region region = Region{box.low, box.high}.expanded(4.0 * shape.tolerance());
    std::vector<VoronoiCell> cells;
    for (Index site = 0; site < sites.size(); ++site) {
        VoronoiCell cell = find_cell(sites, site, region, shape.tolerance());
        if (!cell.bounds.empty()) cells.push_back(std::move(cell));
    }
    if (cells.empty()) throw Error("the sites are too far from the shape to tell which is nearest");
    Shatterer shatterer(shape, options);
    shatterer.divide({shape}, cells);
    return std::move(shatterer).fragments();
}

}  // namespace kerf
