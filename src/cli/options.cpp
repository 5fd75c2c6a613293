#include "cli/options.hpp"

#include <algorithm>
#include <cmath>

#include "io/parse_plane.hpp"
#include "support/parse_number.hpp"

namespace kerf {
namespace {

Plane plane_of_flag(const std::string& text) {
    try {
        return parse_plane(text);
    } catch (const Error& error) {
        // The flag may be repeated, so the message must say which plane is at fault.
        const bool quotes_text = parse_numbers(text, ',').size() != 4;
        throw CLI::ValidationError(quotes_text ? "--plane" : "--plane " + text, error.what());
    }
}

glm::dvec3 parse_point(const std::string& flag, const std::string& text) {
    const std::vector<double> n = parse_numbers(text, ',');
    if (n.size() != 3)
        throw CLI::ValidationError(flag, "expected three numbers X,Y,Z, not " + in_quotes(text));
    return {n[0], n[1], n[2]};
}

}  // namespace

CLI::Option* add_repeatable(CLI::App& command, const std::string& flag, const std::string& help,
                            const std::function<void(const std::string&)>& take) {
    return command.add_option_function<std::string>(flag, take, help)->trigger_on_parse();
}

CLI::Option* add_planes(CLI::App& command, const std::function<void(const Plane&)>& take) {
    return add_repeatable(command, "--plane", "The points where n . x = D. May be repeated",
                          [take](const std::string& text) { take(plane_of_flag(text)); })
        ->type_name("NX,NY,NZ,D");
}

CLI::Option* add_strokes(CLI::App& command, const std::function<void(const std::string&)>& take) {
    return add_repeatable(command, "--stroke", "A file with a line to cut along. May be repeated", take)
        ->type_name("FILE");
}

CLI::Option* add_points(CLI::App& command, const std::string& flag, const std::string& help,
                        const std::function<void(const glm::dvec3&)>& take) {
    return add_repeatable(command, flag, help,
                          [flag, take](const std::string& text) { take(parse_point(flag, text)); })
        ->type_name("X,Y,Z");
}

CLI::Option* add_tools(CLI::App& command, const std::function<void(const std::string&)>& take) {
    return add_repeatable(command, "--tool", "A solid to cut by, in the model's coordinates. May be repeated",
                          take)
        ->type_name("MODEL");
}

void add_size(CLI::App& command, glm::ivec2& size) {
    const auto take = [&size](const std::string& text) {
        const std::vector<double> n = parse_numbers(lower_case(text), 'x');
        if (n.size() != 2 || std::min(n[0], n[1]) < 64 || std::max(n[0], n[1]) > 8192) {
            throw CLI::ValidationError(
                "--size", "expected WxH from 64 to 8192, such as 1280x720, not " + in_quotes(text));
        }
        size = glm::ivec2(n[0], n[1]);
    };
    command.add_option_function<std::string>("--size", take, "Width and height of the picture")
        ->type_name("WxH");
}

void add_force(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Replace files that exist");
}

void add_unite(CLI::App& command, bool& unite) {
    command.add_flag("--unite", unite, "First make one solid of the parts that overlap");
}

void add_json(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Report as JSON");
}

}  // namespace kerf
