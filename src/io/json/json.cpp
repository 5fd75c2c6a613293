#include "io/json/json.hpp"

#include <fmt/format.h>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Word processors make quotes curly. They can be meant as JSON's only in a text that has no straight ones.
void straighten_quotes(std::string& text) {
    if (text.find('"') != std::string::npos) return;
    std::string straight;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool curly =
            text.compare(at, 3, "\xE2\x80\x9C") == 0 || text.compare(at, 3, "\xE2\x80\x9D") == 0;
        straight += curly ? '"' : text[at];
        if (curly) at += 2;
    }
    text = std::move(straight);
}

// Returns the position of the last character of the string or comment that starts at `at`, or else `at`.
std::size_t skip(const std::string& text, std::size_t at) {
    if (text.compare(at, 2, "//") == 0) return std::min(text.find_first_of("\r\n", at), text.size());
    if (text.compare(at, 2, "/*") == 0) return std::min(text.find("*/", at + 2), text.size()) + 1;
    if (text[at] != '"') return at;
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\') ++at;
    }
    return at;
}

// Blanks trailing commas, and refuses nesting that would overflow the stack of whatever walks the result.
// Strings and comments are skipped, so nothing inside them changes.
void tidy(std::string& text) {
    int depth = 0;
    std::size_t comma = std::string::npos;
    for (std::size_t at = 0; at < text.size(); at = skip(text, at) + 1) {
        // JSON knows fewer kinds of white space than people type.
        const std::size_t space = space_length(std::string_view(text).substr(at));
        if (space > 0 && text[at] != '\n' && text[at] != '\r') text.replace(at, space, space, ' ');
        const char c = text[at];
        if ((c == '[' || c == '{') && ++depth > kMaxJsonDepth) {
            throw Error(fmt::format("the nesting is past the limit of {} levels", kMaxJsonDepth));
        }
        if (c == ']' || c == '}') --depth;
        if ((c == ']' || c == '}') && comma != std::string::npos) text[comma] = ' ';
        if (c > ' ' && c != '/') comma = c == ',' ? at : std::string::npos;
    }
}

}  // namespace

Json parse_json(std::string bytes) {
    std::string text = decode_text(std::move(bytes));
    if (trimmed(text).empty()) throw Error("the file is empty");
    straighten_quotes(text);
    tidy(text);
    try {
        return Json::parse(text, nullptr, true, true);
    } catch (const Json::exception& error) {
        // The message starts with the library's error code in brackets, which is dropped.
        const std::string_view message = error.what();
        throw Error("this is not valid JSON: " + printable(message.substr(message.find(']') + 2, 200)));
    }
}

std::string pretty(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

std::string on_one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void check_version(const Json& root, int newest_version) {
    if (!root.is_object() || !root.contains("version")) throw Error("the field 'version' is missing");
    const Json& version = root["version"];
    if (!version.is_number() || version < 1 || version != std::floor(version.get<double>())) {
        throw Error("version: expected a whole number such as 1");
    }
    if (version > newest_version) {
        throw Error(fmt::format("version {} needs a newer Kerf; this one reads up to version {}",
                                version.dump(), newest_version));
    }
}

std::string write_versioned(const Json& object, int version) {
    std::string text = fmt::format("{{\n  \"version\": {}", version);
    for (const auto& [name, value] : object.items()) {
        text += fmt::format(",\n  \"{}\": ", name);
        if (!value.is_array() || value.empty()) {
            text += on_one_line(value);
            continue;
        }
        for (std::size_t k = 0; k < value.size(); ++k)
            text += (k == 0 ? "[\n    " : ",\n    ") + on_one_line(value[k]);
        text += "\n  ]";
    }
    return text + "\n}\n";
}

}  // namespace kerf
