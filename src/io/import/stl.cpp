// Reads STL, text and binary. Its normals are flat, one for each facet, so they are left for repair to
// smooth.
#include <fmt/format.h>

#include "io/import/model_builder.hpp"
#include "io/import/readers.hpp"
#include "support/bytes.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

constexpr std::size_t kTitleBytes = 80;
constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kFacetBytes = 50;

std::vector<glm::dvec3> text_corners(std::string_view text) {
    constexpr std::size_t kLongestLine = 2000;
    if (lower_case(text.substr(text.size() - std::min(text.size(), kLongestLine))).find("endsolid") ==
        std::string::npos)
        throw Error("the file is cut off: it does not end with 'endsolid'");
    std::vector<glm::dvec3> corners;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::string keyword = lower_case(word);
        // The rest of this line is the solid's name, unless the whole file is one line.
        std::string_view ahead = text.substr(0, kLongestLine);
        if (keyword.ends_with("solid") && take_line(ahead).find("facet") == std::string_view::npos)
            take_line(text);
        if (keyword == "endloop" && corners.size() % 3 != 0) break;
        if (keyword != "vertex") continue;
        glm::dvec3& position = corners.emplace_back();
        for (int k = 0; k < 3; ++k) position[k] = finite_number(take_word(text));
        check_triangle_count(static_cast<double>(corners.size()) / 3.0);
    }
    if (corners.size() % 3 != 0) throw Error("a facet does not have three vertices");
    return corners;
}

// A facet's spare bits may hold five for each of red, green and blue. There are two conventions, which
// disagree on the order and on what the top bit means. Materialise's has "COLOR=" in the title.
glm::u8vec4 facet_color(std::uint16_t bits, bool is_materialise) {
    if ((bits >> 15U == 1U) == is_materialise) return Vertex().color;
    const glm::vec3 levels = glm::vec3(bits & 31U, bits >> 5U & 31U, bits >> 10U & 31U) / 31.0F;
    return to_bytes({is_materialise ? levels : glm::vec3(levels.z, levels.y, levels.x), 1.0F});
}

std::vector<Vertex> binary_corners(std::string_view bytes) {
    if (bytes.size() < kHeaderBytes) throw Error("this is no STL model: it is too short");
    const std::size_t promised = read_bytes<std::uint32_t>(bytes, kTitleBytes);
    if (const std::size_t held = (bytes.size() - kHeaderBytes) / kFacetBytes; held < promised)
        throw Error(fmt::format("the header promises {} triangles but the file holds {}; is it cut off?",
                                promised, held));
    check_triangle_count(static_cast<double>(promised));
    const bool is_materialise = bytes.substr(0, kTitleBytes).find("COLOR=") != std::string_view::npos;
    std::vector<Vertex> corners;
    corners.reserve(3 * promised);
    for (std::size_t at = kHeaderBytes; corners.size() < 3 * promised; at += kFacetBytes) {
        const auto numbers = read_bytes<std::array<float, 12>>(bytes, at);
        const glm::u8vec4 color =
            facet_color(read_bytes<std::uint16_t>(bytes, at + sizeof numbers), is_materialise);
        for (std::size_t k = 3; k < numbers.size(); k += 3)
            corners.push_back({.position = {numbers[k], numbers[k + 1], numbers[k + 2]}, .color = color});
    }
    return corners;
}

// Binary files may start with "solid" too, so the size decides first.
bool is_text_stl(const std::string& bytes) {
    if (bytes.size() >= kHeaderBytes &&
        bytes.size() == kHeaderBytes + read_bytes<std::uint32_t>(bytes, kTitleBytes) * kFacetBytes)
        return false;
    const std::string start = lower_case(to_utf8(bytes.substr(0, 512)));
    return trimmed(start).starts_with("solid") && start.find('\0') == std::string::npos;
}

}  // namespace

Model read_stl(std::string bytes) {
    Model model;
    if (is_text_stl(bytes)) {
        const std::vector<glm::dvec3> corners = text_corners(to_utf8(std::move(bytes)));
        model.mesh.vertices.resize(corners.size());
        place_vertices([&](std::size_t v) { return corners[v]; }, model);
    } else {
        model.mesh.vertices = binary_corners(bytes);
        place_vertices([&](std::size_t v) { return glm::dvec3(model.mesh.vertices[v].position); }, model);
    }
    for (Index v = 0; v < model.mesh.vertices.size(); v += 3)
        model.mesh.triangles.push_back({{v, v + 1, v + 2}});
    model.materials.skin = {{kDefaultMaterialName}};
    return model;
}

}  // namespace kerf
