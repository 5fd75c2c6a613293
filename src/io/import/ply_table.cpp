#include "io/import/ply_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/bytes.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

PlyType ply_type_named(std::string_view name) {
    struct Named {
        std::string_view name;
        std::string_view sized_name;
        PlyType type;
    };
    constexpr std::array<Named, 8> kTypes{{{"char", "int8", {1, true}},
                                           {"uchar", "uint8", {1}},
                                           {"short", "int16", {2, true}},
                                           {"ushort", "uint16", {2}},
                                           {"int", "int32", {4, true}},
                                           {"uint", "uint32", {4}},
                                           {"float", "float32", {4, true, true}},
                                           {"double", "float64", {8, true, true}}}};
    for (const Named& each : kTypes) {
        if (each.name == name || each.sized_name == name) return each.type;
    }
    throw Error(in_quotes(name) + " is no type of the PLY format");
}

PlyProperty parse_ply_property(std::string_view line) {
    PlyProperty property;
    std::string_view word = take_word(line);
    if (word == "list") {
        property.length_type = ply_type_named(take_word(line));
        if (property.length_type.is_real) throw Error("the length of a list must be a whole number");
        word = take_word(line);
    }
    property.type = ply_type_named(word);
    property.name = lower_case(take_word(line));
    return property;
}

Error cut_off(const PlyElement& element) {
    return Error{fmt::format("the header promises {} of {} but the file holds fewer; is it cut off?",
                             element.count, in_quotes(element.name))};
}

}  // namespace

PlyReader::PlyReader(std::string_view bytes) : rest_(bytes) {
    if (lower_case(trimmed(take_line(rest_))) != "ply")
        throw Error("this is no PLY model: it does not start with 'ply'");
    for (;;) {
        if (rest_.empty()) throw Error("the file is cut off inside its header");
        std::string_view line = take_line(rest_);
        const std::string_view keyword = take_word(line);
        if (keyword == "end_header") break;
        read_header_line(keyword, line);
    }
    if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian")
        throw Error(in_quotes(format_) + " is no format of PLY");
    check_counts();
}

void PlyReader::read_header_line(std::string_view keyword, std::string_view line) {
    if (printable(keyword) != keyword)
        throw Error("the header has bytes that are not text, in " + in_quotes(keyword));
    if (keyword == "format") format_ = take_word(line);
    if (keyword == "comment" && take_word(line) == "TextureFile") texture_files_.emplace_back(trimmed(line));
    if (keyword == "element") {
        const std::string name(take_word(line));
        const std::optional<long long> count = parse_integer(take_word(line));
        if (!count || *count < 0) throw Error("the header gives no count for " + in_quotes(name));
        elements_.push_back({name, static_cast<std::size_t>(*count), {}});
    }
    if (keyword == "property") {
        if (elements_.empty()) throw Error("the header has a property before any element");
        elements_.back().properties.push_back(parse_ply_property(line));
    }
}

void PlyReader::check_counts() {
    std::size_t rows = 0;
    for (const PlyElement& element : elements_) {
        if (element.count == 0) continue;
        if (element.properties.empty()) throw Error(in_quotes(element.name) + " has no properties");
        if (element.count > rest_.size() / element.properties.size()) throw cut_off(element);
        rows += element.count;
    }
    if (format_ != "ascii") return;
    std::size_t lines = 0;
    for (std::string_view text = rest_; !text.empty();) lines += trimmed(take_line(text)).empty() ? 0U : 1U;
    has_a_line_for_each_row_ = lines >= rows;
}

void PlyReader::read_row(const PlyElement& element, PlyRow& row) {
    const bool is_text = format_ == "ascii";
    const auto take = [&](const PlyType& type) {
        return is_text ? take_text(element) : take_binary(type, element);
    };
    row.resize(element.properties.size());
    for (std::size_t k = 0; k < row.size(); ++k) {
        const PlyProperty& property = element.properties[k];
        const double length = property.length_type.bytes == 0 ? 1.0 : take(property.length_type);
        if (std::isnan(length) || length < 0.0 || length > static_cast<double>(rest_.size()))
            throw cut_off(element);
        row[k].resize(static_cast<std::size_t>(length));
        for (double& value : row[k]) value = take(property.type);
    }
    // Some programs write more on a line than they have declared.
    if (has_a_line_for_each_row_) take_line(rest_);
}

double PlyReader::take_text(const PlyElement& element) {
    const std::string_view word = take_word(rest_);
    if (word.empty()) throw cut_off(element);
    const std::optional<double> number = parse_number(word);
    if (!number) throw Error(in_quotes(word) + " is not a number");
    return *number;
}

double PlyReader::take_binary(const PlyType& type, const PlyElement& element) {
    if (rest_.size() < type.bytes) throw cut_off(element);
    const bool is_big_endian = format_ == "binary_big_endian";
    std::uint64_t bits = 0;
    for (std::size_t k = 0; k < type.bytes; ++k)
        bits = bits << 8U | static_cast<unsigned char>(rest_[is_big_endian ? k : type.bytes - 1 - k]);
    rest_.remove_prefix(type.bytes);
    if (type.bytes == sizeof(double)) return std::bit_cast<double>(bits);
    if (type.is_real) return static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    const std::uint64_t range = std::uint64_t{1} << (8 * type.bytes);
    return static_cast<double>(bits) -
           (type.is_signed && 2 * bits >= range ? static_cast<double>(range) : 0.0);
}

}  // namespace kerf
