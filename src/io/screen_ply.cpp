#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/bytes.hpp"
#include "io/screen.hpp"
#include "io/text.hpp"

namespace kerf {
namespace {

struct Type {
    std::string_view name;
    std::string_view sized_name;
    std::size_t bytes = 0;
    bool real = false;
};

constexpr std::array<Type, 8> kTypes{{{"char", "int8", 1},
                                      {"uchar", "uint8", 1},
                                      {"short", "int16", 2},
                                      {"ushort", "uint16", 2},
                                      {"int", "int32", 4},
                                      {"uint", "uint32", 4},
                                      {"float", "float32", 4, true},
                                      {"double", "float64", 8, true}}};

struct Property {
    Type type;
    Type length;  // Of a list; of no bytes for a single value.
    bool holds_corners = false;
};

struct Element {
    std::string name;
    std::size_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    std::string text = "ply\n";
    std::string format;
    std::vector<Element> elements;
    std::size_t vertices = 0;
};

Type type_named(std::string_view name) {
    const auto* type =
        std::ranges::find_if(kTypes, [&](const Type& t) { return t.name == name || t.sized_name == name; });
    if (type == kTypes.end()) throw Error(in_quotes(name) + " is no type of the PLY format");
    return *type;
}

void read_element(std::string_view line, Header& header) {
    const std::string name = printable(take_word(line));
    const std::optional<long long> count = parse_integer(take_word(line));
    if (!count || *count < 0) throw Error("the header gives no count for " + in_quotes(name));
    header.elements.push_back({name, static_cast<std::size_t>(*count), {}});
    if (name == "vertex") header.vertices = header.elements.back().count;
    header.text += fmt::format("element {} {}\n", name, *count);
}

void read_property(std::string_view line, Header& header) {
    if (header.elements.empty()) throw Error("the header has a property before any element");
    Property property;
    std::string_view word = take_word(line);
    header.text += "property ";
    if (word == "list") {
        property.length = type_named(take_word(line));
        if (property.length.real) throw Error("the length of a list must be a whole number");
        header.text += fmt::format("list {} ", property.length.name);
        word = take_word(line);
    }
    property.type = type_named(word);
    const std::string name = printable(take_word(line));
    property.holds_corners = header.elements.back().name == "face" && name.starts_with("vertex_ind");
    header.text += fmt::format("{} {}\n", property.type.name, name);
    header.elements.back().properties.push_back(property);
}

// Leaves the body in `bytes`.
Header read_header(std::string_view& bytes) {
    if (lower_case(trimmed(take_line(bytes))) != "ply")
        throw Error("this is no PLY model: it does not start with 'ply'");
    Header header;
    while (!bytes.empty()) {
        std::string_view line = take_line(bytes);
        const std::string_view keyword = take_word(line);
        if (keyword == "end_header") {
            header.text += "end_header\n";
            return header;
        }
        if (keyword == "element") read_element(line, header);
        if (keyword == "property") read_property(line, header);
        if (keyword == "format")
            header.text += "format " + (header.format = printable(take_word(line))) + " 1.0\n";
        if (keyword == "comment" && take_word(line) == "TextureFile")
            header.text += "comment TextureFile " + printable(trimmed(line)) + "\n";
    }
    throw Error("the file is cut off inside its header");
}

// Walks through all values, to see that they are there. Text is written anew on the way.
class Body {
public:
    Body(std::string_view bytes, const Header& header)
        : rest_(bytes), header_(&header), ascii_(header.format == "ascii") {}

    void walk(const Element& element) {
        if (element.count > 0 && element.properties.empty())
            throw Error(in_quotes(element.name) + " has no properties");
        if (element.count > rest_.size()) throw cut_off(element);
        for (std::size_t k = 0; k < element.count; ++k) {
            for (const Property& property : element.properties) walk(property, element);
            if (ascii_) text_ += '\n';
        }
    }

    [[nodiscard]] double triangles() const { return triangles_; }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    static Error cut_off(const Element& element) {
        return Error{fmt::format("the header promises {} of {} but the file holds fewer; is it cut off?",
                                 element.count, in_quotes(element.name))};
    }

    void walk(const Property& property, const Element& element) {
        const double length = property.length.bytes == 0 ? 1.0 : take(property.length, element);
        if (length < 0.0 || length > static_cast<double>(rest_.size())) throw cut_off(element);
        if (property.holds_corners) check_triangle_count(triangles_ += std::max(0.0, length - 2.0));
        for (auto left = static_cast<std::size_t>(length); left > 0; --left) {
            const double value = take(property.type, element);
            if (property.holds_corners && (value < 0.0 || value >= static_cast<double>(header_->vertices))) {
                throw Error(
                    fmt::format("vertex index {} is out of range: there are {}", value, header_->vertices));
            }
        }
    }

    // The value, if it is a whole number.
    double take(const Type& type, const Element& element) {
        if (ascii_) return take_text(type, element);
        if (rest_.size() < type.bytes) throw cut_off(element);
        std::string digits(rest_.substr(0, type.bytes));
        rest_.remove_prefix(type.bytes);
        if (header_->format == "binary_big_endian") std::ranges::reverse(digits);
        digits.resize(sizeof(std::uint64_t));
        return type.real ? 0.0 : static_cast<double>(read_bytes<std::uint64_t>(digits, 0));
    }

    double take_text(const Type& type, const Element& element) {
        const std::string_view word = take_word(rest_);
        if (word.empty()) throw cut_off(element);
        const float number = finite_number(word);
        const long long whole = parse_integer(word).value_or(static_cast<long long>(number));
        if (type.real) {
            append_exact(text_, number);
        } else {
            (text_ += ' ') += std::to_string(whole);
        }
        return type.real ? 0.0 : static_cast<double>(whole);
    }

    std::string_view rest_;
    const Header* header_;
    bool ascii_;
    double triangles_ = 0.0;
    std::string text_;
};

}  // namespace

std::string screen_ply(std::string bytes) {
    if (bytes.substr(0, 4096).find("binary_") == std::string::npos) bytes = plain_text(std::move(bytes));
    std::string_view rest = bytes;
    const Header header = read_header(rest);
    if (header.format != "ascii" && header.format != "binary_little_endian" &&
        header.format != "binary_big_endian") {
        throw Error(in_quotes(header.format) + " is no format of PLY");
    }
    Body body(rest, header);
    for (const Element& element : header.elements) body.walk(element);
    if (body.triangles() == 0.0) throw Error("the model has vertices but no faces");
    return header.text + (header.format == "ascii" ? body.text() : std::string(rest));
}

}  // namespace kerf
