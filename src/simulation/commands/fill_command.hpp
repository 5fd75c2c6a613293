// Changes what the caps of a model show: the flesh of a fruit, a colour or a picture.
#pragma once

#include <string_view>

#include "simulation/commands/edit.hpp"
#include "simulation/scene/fill_model.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf::command {

struct Fill {
    static constexpr std::string_view kName = "fill";
    static constexpr Edit kEdit = Edit::Interior;

    std::string model;
    std::string interior;

    void apply(Scene& scene) const { fill_model(scene, model, interior); }
};

void fields(auto& each, Fill& command) {
    each.required("model", command.model);
    each.required("interior", command.interior);
}

}  // namespace kerf::command
