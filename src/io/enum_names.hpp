// Converts enums to and from their names, which are the same in files, on the command line and in panels.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "kerf/bend.hpp"

namespace kerf {

/// Each enum has an overload like these, which lists the names in the order of its values.
[[nodiscard]] constexpr auto names_of(Axis /*unused*/) {
    return std::array{"+x", "-x", "+y", "-y", "+z", "-z"};
}

[[nodiscard]] constexpr auto names_of(Copies /*unused*/) {
    return std::array{"bent", "rigid", "upright"};
}

[[nodiscard]] constexpr auto names_of(Fit /*unused*/) {
    return std::array{"none", "stretch", "tile"};
}

[[nodiscard]] constexpr auto names_of(Frames /*unused*/) {
    return std::array{"minimal-twist", "upright"};
}

template <class Enum>
[[nodiscard]] const char* name_of(Enum value) {
    return names_of(value)[static_cast<std::size_t>(value)];
}

/// A leading plus may be left out.
template <class Enum>
[[nodiscard]] std::optional<Enum> from_name(std::string_view name) {
    const auto names = names_of(Enum{});
    for (std::size_t k = 0; k < names.size(); ++k) {
        if (names[k] == name || names[k] == "+" + std::string(name)) return static_cast<Enum>(k);
    }
    return std::nullopt;
}

template <class Enum>
[[nodiscard]] std::string all_names() {
    std::string list;
    for (const char* name : names_of(Enum{})) list += (list.empty() ? "" : ", ") + std::string(name);
    return list;
}

}  // namespace kerf
