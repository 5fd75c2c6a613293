// Turns a scene into a draw list.
#pragma once

#include "render/draw_list/draw_list.hpp"
#include "render/draw_list/kitchen_items.hpp"
#include "render/draw_list/seams.hpp"
#include "render/draw_list/sleeper_batches.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

class DrawListBuilder {
public:
    /// `alpha` interpolates the bodies from the previous step of the physics to the latest. `game` may be
    /// null.
    [[nodiscard]] DrawList operator()(const Scene& scene, const Game* game, double alpha, bool wireframe);

private:
    KitchenItems kitchen_;
    SleeperBatches sleepers_;
    Seams seams_;
};

[[nodiscard]] DrawItem draw_item_of(const Rail& rail);

}  // namespace kerf
