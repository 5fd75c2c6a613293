// The built-in models other than fruit: the rail, the train, the bomb, the gingerbread figure, and the
// lesson's cube and triangle. All are in metres.
#pragma once

#include <optional>
#include <string_view>

#include "content/materials/model.hpp"

namespace kerf {

[[nodiscard]] std::optional<Model> make_prop(std::string_view name);

}  // namespace kerf
