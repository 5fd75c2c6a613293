#include "lesson/markup.hpp"

#include <map>
#include "support/text.hpp"

namespace kerf {
namespace {

// `inside` is what stands between two braces.
std::optional<TextSpan> marked_span(std::string_view inside) {
    static const std::map<std::string_view, glm::vec4> kColors{
        {"orange", palette::kAbove}, {"blue", palette::kBelow},    {"yellow", palette::kYellow},
        {"green", palette::kGreen},  {"purple", palette::kPurple}, {"red", palette::kFault}};
    const std::size_t bar = inside.find('|');
    if (bar == std::string_view::npos || bar == 0) return std::nullopt;
    TextSpan span{std::string(inside.substr(bar + 1))};
    for (std::string_view marks = inside.substr(0, bar); !marks.empty();) {
        const std::string_view mark = take_word(marks);
        if (mark != "new" && !kColors.contains(mark)) return std::nullopt;
        if (mark == "new") span.is_new = true;
        if (mark != "new") span.color = kColors.at(mark);
    }
    return span;
}

}  // namespace

std::vector<TextSpan> spans_of(std::string_view text) {
    std::vector<TextSpan> spans(1);
    for (std::size_t k = 0; k < text.size(); ++k) {
        const std::size_t end = text[k] == '{' ? text.find('}', k) : std::string_view::npos;
        const std::optional<TextSpan> span =
            end == std::string_view::npos ? std::nullopt : marked_span(text.substr(k + 1, end - k - 1));
        if (span) {
            spans.insert(spans.end(), {*span, TextSpan{}});
            k = end;
        } else {
            spans.back().text += text[k];
        }
    }
    return spans;
}

std::vector<CodeLine> code_lines_of(const std::vector<std::string>& lines,
                                    const std::optional<std::size_t>& lit_line) {
    std::vector<CodeLine> code(lines.size());
    for (std::size_t k = 0; k < lines.size(); ++k) {
        const bool is_marked = lines[k].starts_with("> ");
        code[k] = {lines[k].substr(is_marked ? 2 : 0), lit_line ? k == *lit_line : is_marked};
    }
    return code;
}

}  // namespace kerf
