#include "lesson/course/figures.hpp"

#include <fmt/format.h>
#include "lesson/course/figure_list.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

struct FigureEntry {
    std::string_view name;
    void (*draw)(FigureCanvas&);
    std::size_t least_points;
    std::size_t most_points;
};

constexpr std::array<FigureEntry, 51> kFigures{{{"indices", figure::indices, 4, 4},
                                                {"vectors", figure::vectors, 3, 3},
                                                {"winding", figure::winding, 3, 3},
                                                {"twins", figure::twins, 0, 0},
                                                {"seams", figure::seams, 0, 0},
                                                {"distance", figure::distance, 2, 2},
                                                {"signs", figure::signs, 3, 3},
                                                {"crossing", figure::crossing, 2, 2},
                                                {"same-point", figure::same_point, 2, 2},
                                                {"walk", figure::walk, 3, 3},
                                                {"cases", figure::cases, 3, 3},
                                                {"coplanar", figure::coplanar, 0, 0},
                                                {"halves", figure::halves, 0, 0},
                                                {"segments", figure::segments, 0, 0},
                                                {"axes", figure::axes, 0, 0},
                                                {"turn", figure::turn, 3, 3},
                                                {"chain", figure::chain, 3, 12},
                                                {"four-meet", figure::four_meet, 0, 0},
                                                {"fan", figure::fan, 3, 6},
                                                {"two-caps", figure::two_caps, 0, 0},
                                                {"cap-uvs", figure::cap_uvs, 1, 1},
                                                {"ear-test", figure::ear_test, 4, 4},
                                                {"ears", figure::ears, 3, 20},
                                                {"ears-with-hole", figure::ears_with_hole, 8, 8},
                                                {"holes", figure::holes, 0, 0},
                                                {"ray", figure::ray, 1, 1},
                                                {"owner", figure::owner, 0, 0},
                                                {"bridge", figure::bridge, 1, 2},
                                                {"shells", figure::shells, 0, 0},
                                                {"volume", figure::volume, 0, 0},
                                                {"cavity", figure::cavity, 0, 0},
                                                {"bezier", figure::bezier, 4, 4},
                                                {"lengths", figure::lengths, 4, 4},
                                                {"carry-up", figure::carry_up, 0, 0},
                                                {"stroke", figure::stroke, 2, 6},
                                                {"walls", figure::walls, 0, 0},
                                                {"uvs", figure::uvs, 3, 3},
                                                {"unit-shadow", figure::unit_shadow, 0, 0},
                                                {"shadow", figure::shadow, 1, 1},
                                                {"solid-shadow", figure::solid_shadow, 0, 0},
                                                {"parallelogram", figure::parallelogram, 0, 0},
                                                {"cross-shadows", figure::cross_shadows, 0, 0},
                                                {"leaning-box", figure::leaning_box, 0, 0},
                                                {"six-parts", figure::six_parts, 0, 0},
                                                {"sides-cross", figure::sides_cross, 4, 4},
                                                {"obj-file", figure::obj_file, 4, 4},
                                                {"edge-crossing", figure::edge_crossing, 4, 4},
                                                {"tilt", figure::tilt, 0, 0},
                                                {"pierce", figure::pierce, 0, 0},
                                                {"in-and-out", figure::in_and_out, 1, 1},
                                                {"portions", figure::portions, 1, 1}}};

const FigureEntry& figure_named(const std::string& name) {
    const auto found = std::ranges::find(kFigures, name, &FigureEntry::name);
    if (found != kFigures.end()) return *found;
    std::string known;
    for (const FigureEntry& entry : kFigures)
        known += fmt::format("{}{}", known.empty() ? "" : ", ", entry.name);
    throw Error(fmt::format("figure: there is no {}; there are {}", in_quotes(name), known));
}

}  // namespace

void check_figure(const std::string& name, const StepState& state) {
    const FigureEntry& entry = figure_named(name);
    if (state.points.size() < entry.least_points || state.points.size() > entry.most_points)
        throw Error(
            fmt::format("points: this figure takes from {} to {}", entry.least_points, entry.most_points));
    for (const glm::dvec2& point : state.points) {
        if (point != glm::clamp(point, 0.0, kDiagramSize))
            throw Error(fmt::format("points: each coordinate must lie between 0 and {}", kDiagramSize));
    }
}

Page figure_page(const std::string& name, const StepState& state) {
    Page page;
    FigureCanvas canvas(state, page);
    figure_named(name).draw(canvas);
    return page;
}

}  // namespace kerf
