#include "render/draw_list/sleeper_batches.hpp"

#include <algorithm>
#include <utility>

#include "render/draw_list/contact_shadow.hpp"
#include "render/draw_list/merged_item.hpp"

namespace kerf {
namespace {

Index range_of_id(const Body* body) {
    constexpr Index kIdsPerBatch = 256;
    return body->id / kIdsPerBatch;
}

// The groups are in the order of their first bodies, so the picture does not depend on any address.
std::vector<std::vector<const Body*>> group_by_asset(std::span<const Body* const> bodies) {
    std::vector<std::vector<const Body*>> groups;
    for (const Body* body : bodies) {
        const auto group = std::ranges::find_if(groups, [&](const auto& one) {
            return one.front()->asset == body->asset && one.front()->looks == body->looks;
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(body);
    }
    return groups;
}

void add_items_of_one_asset(std::span<const Body* const> bodies, std::vector<DrawItem>& items) {
    constexpr std::size_t kFewestToMerge = 8;
    std::vector<const Body*> to_merge;
    for (const Body* body : bodies) {
        if (bodies.size() >= kFewestToMerge && can_merge(*body)) {
            to_merge.push_back(body);
        } else {
            items.push_back(draw_item_of(*body, body->model_to_world()));
        }
    }
    if (!to_merge.empty()) items.push_back(merged_item_of(to_merge));
}

}  // namespace

bool SleeperBatches::accepts(const Body& body) {
    constexpr std::size_t kMostTriangles = 256;
    return body.motion.asleep && !body.playback && !body.seeds &&
           body.shape.mesh().triangles.size() <= kMostTriangles;
}

bool SleeperBatches::Member::matches(const Body* body) const {
    return &shape.mesh() == &body->shape.mesh() && asset == body->asset &&
           pose.position == body->motion.pose.position && pose.rotation == body->motion.pose.rotation &&
           model_to_body == body->model_to_body;
}

SleeperBatches::Batch SleeperBatches::make_batch(std::span<const Body* const> bodies) {
    Batch batch;
    for (const Body* body : bodies) {
        batch.members.push_back({body->shape, body->asset, body->motion.pose, body->model_to_body});
        add_contact_shadow(*body, body->motion.pose, batch.shadows);
    }
    for (const std::vector<const Body*>& group : group_by_asset(bodies))
        add_items_of_one_asset(group, batch.items);
    return batch;
}

void SleeperBatches::add(std::span<const Body* const> bodies, DrawList& draw_list) {
    std::map<Index, Batch> earlier = std::exchange(batches_, {});
    while (!bodies.empty()) {
        const Index range = range_of_id(bodies.front());
        const std::span members(bodies.begin(), std::ranges::upper_bound(bodies, range, {}, range_of_id));
        bodies = bodies.subspan(members.size());
        Batch& batch = batches_[range] = std::move(earlier[range]);
        if (!std::ranges::equal(batch.members, members, &Member::matches)) batch = make_batch(members);
        draw_list.items.insert(draw_list.items.end(), batch.items.begin(), batch.items.end());
        draw_list.shadows.insert(draw_list.shadows.end(), batch.shadows.begin(), batch.shadows.end());
    }
}

}  // namespace kerf
