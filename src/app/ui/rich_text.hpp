// Draws wrapped text in several colours.
#pragma once

#include <span>
#include "app/ui/theme.hpp"
#include "lesson/markup.hpp"

namespace kerf {

/// Spans without a colour get `color`. A line break starts a new paragraph. Returns the span under the
/// mouse, or null.
const TextSpan* rich_text(std::span<const TextSpan> spans, const glm::vec4& color = theme::kText);

}  // namespace kerf
