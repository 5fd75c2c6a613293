// Splits a lesson's text at its marks. `{blue|below}` is coloured like the picture, and `{new|vertex}` is a
// word that is being explained. `{new blue|below}` is both. Any other brace is plain text.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "lesson/overlay.hpp"

namespace kerf {

struct TextSpan {
    std::string text;
    std::optional<glm::vec4> color{};
    bool is_new = false;
};

[[nodiscard]] std::vector<TextSpan> spans_of(std::string_view text);

struct CodeLine {
    std::string text;
    bool is_lit = false;
};

/// The lines that start with "> " are lit, unless `lit_line` names another.
[[nodiscard]] std::vector<CodeLine> code_lines_of(const std::vector<std::string>& lines,
                                                  const std::optional<std::size_t>& lit_line);

}  // namespace kerf
