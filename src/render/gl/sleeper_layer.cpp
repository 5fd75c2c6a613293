#include "render/gl/sleeper_layer.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace kerf {

bool SleeperLayer::is_worthwhile(const DrawList& draw_list) {
    constexpr std::size_t kFewestTriangles = 8000;
    std::size_t triangles = 0;
    for (const DrawItem& item : draw_list.items)
        triangles += item.is_merged ? item.mesh->triangles.size() : 0;
    return triangles >= kFewestTriangles;
}

bool SleeperLayer::update(const DrawList& draw_list) {
    const std::vector<DrawItem> were_still = std::exchange(still_, {});
    const std::vector<DrawItem> were_moving = std::exchange(moving_, {});
    std::unordered_multimap<const Mesh*, const DrawItem*> earlier;
    for (const DrawItem& item : were_still) earlier.emplace(item.mesh.get(), &item);
    for (const DrawItem& item : were_moving) earlier.emplace(item.mesh.get(), &item);
    for (const DrawItem& item : draw_list.items) {
        const auto [first, last] = earlier.equal_range(item.mesh.get());
        const bool is_still =
            item.is_merged || earlier.empty() ||
            std::any_of(first, last, [&](const auto& entry) { return *entry.second == item; });
        (is_still ? still_ : moving_).push_back(item);
    }
    const bool is_same_view = camera_ == draw_list.camera && backdrop_ == draw_list.backdrop;
    camera_ = draw_list.camera;
    backdrop_ = draw_list.backdrop;
    return !is_same_view || still_ != were_still;
}

}  // namespace kerf
