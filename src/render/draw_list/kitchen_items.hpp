// The parts of a draw list that cannot be cut: the room, the board, the railway and the utensils.
#pragma once

#include "render/draw_list/draw_list.hpp"
#include "simulation/game/game.hpp"

namespace kerf {

class KitchenItems {
public:
    KitchenItems();

    /// Adds the items in the order in which they are likely to hide each other, which saves shading.
    void add(const Scene& scene, const Game* game, const Shown& shown, double alpha, DrawList& draw_list);
    /// Adds only the counter, which fades into the backdrop.
    void add_counter(DrawList& draw_list) const;

private:
    void add_utensils(const Scene& scene, const Shown& shown, bool follows_pointer, double alpha,
                      DrawList& draw_list) const;
    void add_scales(const ShareGame::Scales& scales, DrawList& draw_list) const;
    void add_shelf(double wall, DrawList& draw_list) const;
    void add_railway(const Scene& scene, DrawList& draw_list);
    void add_gate(const Rail& rail, DrawList& draw_list) const;

    DrawItem board_;
    DrawItem counter_;
    DrawItem wall_;
    DrawItem peg_;
    DrawItem bowl_;
    DrawItem knife_;
    DrawItem peeler_;
    DrawItem scoop_;
    DrawItem water_;
    DrawItem scales_;
    DrawItem needle_;
    DrawItem railway_;
    DrawItem gate_;
    DrawItem gate_slicer_;
    DrawItem gate_blade_;
    DrawItem gate_grid_;
    std::shared_ptr<const Materials> timber_;
};

}  // namespace kerf
