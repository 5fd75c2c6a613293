// Splits long triangles before bending, since only vertices move and a long edge would stay straight.
#include <algorithm>
#include <cmath>
#include <string>

#include "library/bend/bend_plan.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

class Subdivider {
public:
    Subdivider(const Mesh& mesh, Channels& channels, const Stations& stations)
        : result_{mesh.vertices, {}}, channels_(&channels), stations_(&stations) {}

    // Walks up the triangle's long edge and its two short edges together, joining their splits with
    // triangles.
    void add(const Triangle& triangle) {
        std::array<Index, 3> order{0, 1, 2};
        std::ranges::sort(order, {}, [&](Index k) { return std::pair(z(triangle.corners[k]), k); });
        const bool turned = order[1] != next_corner(order[0]);
        const Index low = triangle.corners[order[0]];
        const Index middle = triangle.corners[order[1]];
        const Index high = triangle.corners[order[2]];
        const auto emit = [&](Index a, Index b, Index c) {
            result_.triangles.push_back({{a, turned ? c : b, turned ? b : c}, triangle.material});
        };
        long_.clear();
        short_.clear();
        add_splits(low, high, long_);
        if (long_.empty()) {
            result_.triangles.push_back({triangle.corners, triangle.material});
            return;
        }
        add_splits(low, middle, short_);
        short_.push_back(middle);
        add_splits(middle, high, short_);

        emit(low, short_[0], long_[0]);
        for (std::size_t s = 0, l = 0; s + 1 < short_.size() || l + 1 < long_.size();) {
            if (l + 1 == long_.size() || (s + 1 < short_.size() && z(short_[s + 1]) <= z(long_[l + 1]))) {
                emit(short_[s], short_[s + 1], long_[l]);
                ++s;
            } else {
                emit(short_[s], long_[l + 1], long_[l]);
                ++l;
            }
        }
        emit(short_.back(), high, long_.back());
    }

    [[nodiscard]] Mesh result() && { return std::move(result_); }

private:
    [[nodiscard]] double z(Index vertex) const {
        return static_cast<double>(result_.vertices[vertex].position.z);
    }

    void add_splits(Index low, Index high, std::vector<Index>& chain) {
        splits_.clear();
        stations_->split(z(low), z(high), kMaxTriangles, splits_);
        if (splits_.empty()) return;
        const Index first = first_split_.insert({low, high}, count_of(result_.vertices));
        for (Index k = 0; k < splits_.size(); ++k) {
            chain.push_back(first + k);
            if (first + k < result_.vertices.size()) continue;
            const double t = (splits_[k] - z(low)) / (z(high) - z(low));
            result_.vertices.push_back(interpolate(result_.vertices[low], result_.vertices[high], t));
            if (!channels_->empty()) append_blend(*channels_, *channels_, low, high, t);
        }
    }

    Mesh result_;
    Channels* channels_;
    const Stations* stations_;
    std::vector<double> splits_;
    IndexMap<2> first_split_;
    std::vector<Index> long_;
    std::vector<Index> short_;
};

}  // namespace

std::size_t count_subdivided(const Mesh& mesh, const Stations& stations, std::size_t most_triangles) {
    // A triangle whose edges are split at n points in all becomes n + 1 triangles.
    std::size_t count = mesh.triangles.size();
    std::vector<double> splits;
    for (const Triangle& triangle : mesh.triangles) {
        const Corners corners = corners_of(mesh, triangle);
        splits.clear();
        for (Index k = 0; k < 3; ++k) {
            const auto [low, high] = std::minmax(corners[k].z, corners[next_corner(k)].z);
            stations.split(low, high, most_triangles, splits);
        }
        count += splits.size();
        check_triangle_limit(static_cast<double>(count), most_triangles);
    }
    return count;
}

void check_triangle_limit(double count, std::size_t most_triangles) {
    if (count > static_cast<double>(most_triangles))
        throw Error("the bent mesh would pass the limit of " + std::to_string(most_triangles) + " triangles");
}

Mesh subdivide(const Mesh& mesh, const Stations& stations, std::size_t most_triangles, Channels& channels) {
    static_cast<void>(count_subdivided(mesh, stations, most_triangles));
    Subdivider subdivider(mesh, channels, stations);
    for (const Triangle& triangle : mesh.triangles) subdivider.add(triangle);
    return std::move(subdivider).result();
}

}  // namespace kerf
