// The "Break it" lesson, which shows a shortcut and the right answer side by side.
#pragma once

#include "lesson/page.hpp"
#include "lesson/shortcuts/shortcuts.hpp"

namespace kerf {

inline constexpr std::size_t kShortcuts = 6;

class ShortcutLesson {
public:
    explicit ShortcutLesson(std::shared_ptr<const TracedCut> traced) : traced_(std::move(traced)) {}

    [[nodiscard]] Page page(Shortcut shortcut, const Camera& camera);
    /// Tells whether the shortcut leaves a fault in the side that the camera looks into.
    [[nodiscard]] bool fails(Shortcut shortcut, const Camera& camera);

private:
    struct Variant {
        CappedSide capped;
        std::vector<DrawItem> items;
    };

    // The two pieces stand side by side, or one above the other if that lets them be larger.
    struct Layout {
        glm::dvec3 centre;  // This is the middle of a piece in the world.
        glm::dvec2 half;    // This is half of its width and height, as it is first seen.
        glm::dvec2 apart;   // The right answer is moved by this much, and the shortcut the other way.
        double zoom;
    };

    [[nodiscard]] const Layout& layout(const Section& section, const Camera& camera);
    [[nodiscard]] const Variant& variant(const Section& section, std::optional<Shortcut> shortcut);
    void show(const Variant& variant, const glm::dvec3& offset, bool boxed, Page& page) const;

    std::shared_ptr<const TracedCut> traced_;
    std::map<std::pair<Side, std::optional<Shortcut>>, Variant> variants_;
    std::map<Side, Layout> layouts_;
};

}  // namespace kerf
