#include "library/c_api/source_mesh.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "library/geometry/channel_values.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

constexpr const char* kSourcePositions = "source position";

}  // namespace

std::vector<std::int32_t> SourceMesh::sources_of(const Shape& shape) const {
    constexpr double kWidestWeld =
        2e-3;  // Repair moves a vertex by less than this fraction of the model's size.
    if (const std::scoped_lock lock(mutex_); !tree_) {
        std::vector<Bvh<glm::vec3>::Item> items(mesh_.triangles.size());
        for (Index t = 0; t < items.size(); ++t) items[t] = {bounds_of(mesh_, mesh_.triangles[t]), t};
        tree_.emplace(std::move(items));
    }
    const Channel* unmoved = find_source_positions(shape.channels());
    std::vector<std::int32_t> sources(shape.mesh().triangles.size(), -1);
    for (std::size_t t = 0; t < sources.size(); ++t) {
        if (shape.cut_number(t) != 0) continue;
        const Triangle& triangle = shape.mesh().triangles[t];
        Corners corners = corners_of(shape.mesh(), triangle);
        for (std::size_t k = 0; k < 3 && unmoved != nullptr; ++k)
            corners[k] = glm::make_vec3(values_at(*unmoved, triangle.corners[k]).data());
        sources[t] = source_of(corners, triangle.material, 4.0 * shape.tolerance());
        if (sources[t] < 0)
            sources[t] = source_of(corners, triangle.material, kWidestWeld * shape.model_size());
    }
    return sources;
}

// Of faces that lie on each other, one that faces the same way wins.
std::int32_t SourceMesh::source_of(const Corners& corners, std::uint16_t material, double slack) const {
    const glm::vec3 centre = centroid(corners);
    std::pair<double, std::int32_t> best{std::numeric_limits<double>::max(), -1};
    if (!tree_) return -1;
    tree_->for_each_in(Box{centre, centre}.expanded(static_cast<float>(slack)), [&](Index t) {
        if (mesh_.triangles[t].material != material) return;
        const Corners source = corners_of(mesh_, mesh_.triangles[t]);
        double gap = 0.0;
        for (std::size_t k = 0; k < 3 && gap <= slack; ++k)
            gap = std::max(gap, glm::distance(closest_point(source, corners[k]), corners[k]));
        const bool is_reversed = glm::dot(area_vector(source), area_vector(corners)) < 0.0;
        if (gap <= slack)
            best = std::min(best, {is_reversed ? gap + slack : gap, static_cast<std::int32_t>(t)});
    });
    return best.second;
}

const Channel* find_source_positions(const Channels& channels) {
    const auto found = std::ranges::find(channels, kSourcePositions, &Channel::name);
    return found == channels.end() || found->width != 3 ? nullptr : &*found;
}

Shape with_source_positions(const Shape& shape) {
    if (find_source_positions(shape.channels()) != nullptr) return shape;
    Channels channels = shape.channels();
    std::vector<float>& values =
        channels.emplace_back(Channel{kSourcePositions, ChannelKind::Linear, 3, {}}).values;
    values.reserve(3 * shape.mesh().vertices.size());
    for (const Vertex& vertex : shape.mesh().vertices)
        values.insert(values.end(), {vertex.position.x, vertex.position.y, vertex.position.z});
    return shape.with_channels(std::move(channels));
}

}  // namespace kerf
