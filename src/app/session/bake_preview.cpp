#include "app/session/bake_preview.hpp"

#include <fmt/format.h>

namespace kerf {
namespace {

std::string describe_bake(const Rail& rail, double tolerance) {
    try {
        return fmt::format("The bake will have {} triangles.", rail.plan_bake(tolerance).triangle_count());
    } catch (const Error& error) {
        return fmt::format("It cannot be baked: {}.", error.what());
    }
}

}  // namespace

const std::string& BakePreview::text_for(const Rail& rail, double tolerance) {
    counting_.update();
    const bool is_current =
        rail_ && rail_->path() == rail.path() && rail_->shift() == rail.shift() && tolerance_ == tolerance;
    if (is_current || counting_.busy()) return text_;
    rail_ = rail;
    tolerance_ = tolerance;
    counting_.add({"", [this, rail, tolerance](const Progress& /*progress*/) -> JobEnding {
                       return [this, text = describe_bake(rail, tolerance)] { text_ = text; };
                   }});
    return text_;
}

}  // namespace kerf
