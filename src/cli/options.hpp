// The options that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "io/enum_names.hpp"
#include "kerf/cut.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {

inline constexpr const char* kModelHelp =
    "A file (OBJ, glTF, GLB, STL, PLY, FBX, COLLADA, 3MF or a recipe), or a name such as watermelon or rail";

/// Adds an option that may be repeated. Its values are taken as they are read, so that such options keep
/// their order among each other. The four after it do the same for planes, stroke files, points and tools.
CLI::Option* add_repeatable(CLI::App& command, const std::string& flag, const std::string& help,
                            const std::function<void(const std::string&)>& take);
CLI::Option* add_planes(CLI::App& command, const std::function<void(const Plane&)>& take);
CLI::Option* add_strokes(CLI::App& command, const std::function<void(const std::string&)>& take);
CLI::Option* add_points(CLI::App& command, const std::string& flag, const std::string& help,
                        const std::function<void(const glm::dvec3&)>& take);
CLI::Option* add_tools(CLI::App& command, const std::function<void(const std::string&)>& take);
/// Adds `--size`.
void add_size(CLI::App& command, glm::ivec2& size);
void add_force(CLI::App& command, bool& force);
void add_unite(CLI::App& command, bool& unite);
void add_json(CLI::App& command, bool& json);

/// Adds an option whose value is one of an enum's names.
template <class Enum>
void add_choice(CLI::App& command, const std::string& flag, Enum& value, const std::string& help) {
    const auto take = [flag, &value](const std::string& text) {
        const std::optional<Enum> found = from_name<Enum>(lower_case(text));
        if (!found)
            throw CLI::ValidationError(flag,
                                       "expected one of " + all_names<Enum>() + ", not " + in_quotes(text));
        value = *found;
    };
    command.add_option_function<std::string>(
        flag, take, help + ": " + all_names<Enum>() + " (default " + name_of(value) + ")");
}

}  // namespace kerf
