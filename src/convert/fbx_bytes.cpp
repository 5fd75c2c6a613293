#include "convert/fbx_bytes.hpp"

#include "io/import/model_builder.hpp"
#include "support/bytes.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

constexpr std::size_t kPrefixLetters = 5;  // The prefix takes the place of the word "Model".

bool is_binary_fbx(std::string_view bytes) {
    return bytes.starts_with("Kaydara FBX Binary");
}

// Calls `visit` with the number that starts each record of this name, or with the length of its array. In the
// binary form a record's name comes after its length, and its first value after a letter for the type.
template <class Visit>
void for_each_record(std::string_view bytes, const std::string& name, const Visit& visit) {
    const bool is_binary = is_binary_fbx(bytes);
    const std::string start = is_binary ? static_cast<char>(name.size()) + name : name + ':';
    for (std::size_t at = 0; (at = bytes.find(start, at)) != std::string_view::npos;) {
        at += start.size();
        std::string_view rest = bytes.substr(at, 32);
        if (!is_binary) {
            std::string_view word = take_word(rest);
            word.remove_prefix(word.starts_with('*') ? 1 : 0);
            visit(parse_number(take_until(word, '{')).value_or(0.0));
        } else if (rest.starts_with('D')) {
            visit(read_bytes<double>(rest, 1));
        } else if (rest.starts_with('i') || rest.starts_with('d') || rest.starts_with('f')) {
            // An array that the file could not hold however well it is packed is damaged, which Assimp
            // reports.
            constexpr std::size_t kMostPerByte = 260;
            const auto length = read_bytes<std::uint32_t>(rest, 1);
            if (length / kMostPerByte <= bytes.size() - at) visit(static_cast<double>(length));
        }
    }
}

}  // namespace

// Polygons have at least one triangle for three corners, and a point has three numbers.
void check_fbx_size(std::string_view bytes) {
    double corners = 0.0;
    for_each_record(bytes, "PolygonVertexIndex",
                    [&](double count) { check_triangle_count((corners += count) / 3.0); });
    for_each_record(bytes, "Vertices", [&](double count) { check_triangle_count(count / 9.0); });
}

bool names_its_unit(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.find(is_binary_fbx(bytes) ? "\x0F\0\0\0UnitScaleFactor"sv : "\"UnitScaleFactor\""sv) !=
           std::string_view::npos;
}

bool has_morphs_at_rest(std::string_view bytes) {
    bool is_found = false;
    for_each_record(bytes, "DeformPercent", [&](double percent) { is_found = is_found || percent != 0.0; });
    return is_found;
}

// A node's name is stored with its class, which Assimp strips only if that is "Model". Any other stays as a
// prefix.
void make_node_names_unique(std::string& bytes) {
    using namespace std::string_view_literals;
    const std::string_view mark = is_binary_fbx(bytes) ? "\0\x01Model"sv : "\"Model::"sv;
    std::size_t count = 0;
    for (std::size_t at = 0; (at = bytes.find(mark, at)) != std::string::npos; at += mark.size()) {
        std::size_t number = count++;
        for (char& letter : std::span(bytes).subspan(at + mark.find('M'), kPrefixLetters)) {
            letter = static_cast<char>('a' + number % 26);
            number /= 26;
        }
    }
}

std::string_view without_prefix(std::string_view name) {
    return name.find("::") == kPrefixLetters ? name.substr(kPrefixLetters + 2) : name;
}

}  // namespace kerf
