#include "support/text.hpp"

#include <algorithm>

namespace kerf {
namespace {

void skip_spaces(std::string_view& text) {
    while (const std::size_t length = space_length(text)) text.remove_prefix(length);
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::size_t space_length(std::string_view text) {
    switch (text.empty() ? 'x' : text.front()) {
        case ' ':
        case '\t':
        case '\n':
        case '\v':
        case '\f':
        case '\r':
        case '\x1A': return 1;  // DOS ends a file with this.
        case '\xC2':
            return text.starts_with("\xC2\xA0") ? 2 : 0;  // Web pages indent with no-break spaces.
        // Files that were joined keep their byte order marks.
        case '\xEF': return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        default: return 0;
    }
}

std::string_view trimmed(std::string_view text) {
    constexpr std::size_t kLongestSpace = 3;
    skip_spaces(text);
    for (std::size_t length = 1; length <= std::min(kLongestSpace, text.size());) {
        const bool is_space = space_length(text.substr(text.size() - length)) == length;
        if (is_space) text.remove_suffix(length);
        length = is_space ? 1 : length + 1;
    }
    return text;
}

std::string_view take_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

std::string_view take_word(std::string_view& text) {
    skip_spaces(text);
    const char* start = text.data();
    // Numbers are most of a model's text, and no space starts with one of their characters.
    const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
    while (!text.empty() && (is_plain(text.front()) || space_length(text) == 0)) text.remove_prefix(1);
    return {start, text.data()};
}

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view front = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(front.size() + 1, text.size()));
    return front;
}

}  // namespace kerf
