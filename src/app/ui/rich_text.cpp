#include "app/ui/rich_text.hpp"

#include <algorithm>

namespace kerf {

// ImGui wraps only text of one colour, so the words are placed one by one.
const TextSpan* rich_text(std::span<const TextSpan> spans, const glm::vec4& color) {
    const glm::vec2 corner = from_im(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const float line_height = std::round(em(1.14F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    glm::vec2 pen(0.0F);
    bool may_break = false;
    const TextSpan* hovered = nullptr;
    for (const TextSpan& span : spans) {
        const ImU32 ink = packed(span.color.value_or(span.is_new ? palette::kWhite : color));
        for (std::string_view rest = span.text; !rest.empty();) {
            const std::string_view word = rest.substr(0, std::max<std::size_t>(rest.find_first_of(" \n"), 1));
            rest.remove_prefix(word.size());
            const float advance = ImGui::CalcTextSize(word.data(), word.data() + word.size()).x;
            const bool is_space = word == " " || word == "\n";
            // The margin leaves room for a comma or a stop that follows in another span.
            if (word == "\n" || (may_break && !is_space && pen.x + advance > width - em(0.3F)))
                pen = {0.0F, pen.y + line_height + (word == "\n" ? em(0.4F) : 0.0F)};
            may_break = is_space;
            if (word == "\n") continue;
            const glm::vec2 at = glm::round(corner + pen);
            list.AddText(im(at), ink, word.data(), word.data() + word.size());
            if (span.is_new)
                list.AddLine(im(at + glm::vec2(0.0F, em(1.0F))), im(at + glm::vec2(advance, em(1.0F))), ink);
            if (ImGui::IsMouseHoveringRect(im(at), im(at + glm::vec2(advance, line_height)))) hovered = &span;
            pen.x += advance;
        }
    }
    ImGui::Dummy({width, pen.y + line_height});
    return ImGui::IsWindowHovered() ? hovered : nullptr;
}

}  // namespace kerf
