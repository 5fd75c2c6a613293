#include "app/ui/swipe_trail.hpp"

#include "app/ui/draw_overlay.hpp"

namespace kerf {
namespace {

constexpr double kLifetime = 0.22;

}  // namespace

void SwipeTrail::follow(const std::optional<SwipeEnds>& aim) {
    if (aim && !aim_) marks_ = {{aim->from}};
    if (aim && (marks_.empty() || marks_.back().at != aim->to)) marks_.push_back({aim->to});
    if (aim) travel_ += glm::distance(aim->to, aim_ ? aim_->to : aim->from);
    aim_ = aim;
}

void SwipeTrail::age(double seconds) {
    travel_ *= std::exp(-seconds / kLifetime);
    for (Mark& mark : marks_) mark.age += seconds;
    while (!marks_.empty() && marks_.front().age > kLifetime) marks_.pop_front();
}

double SwipeTrail::speed() const {
    return travel_ / 2.0 / kLifetime;
}

void SwipeTrail::draw(bool line) const {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const glm::vec2 window = from_im(ImGui::GetIO().DisplaySize);
    if (line && aim_)
        list.AddLine(im(to_window(aim_->from, window)), im(to_window(aim_->to, window)),
                     packed({0.25F, 0.6F, 1.0F, 0.8F}), em(0.1F));
    if (marks_.size() < 2) return;
    // The trail starts as a point, widens towards the mouse and ends in a tip. Its glow is drawn first.
    for (const auto& [width, color] :
         {std::pair(em(0.62F), glm::vec4(0.25F, 0.6F, 1.0F, 0.35F)), {em(0.26F), palette::kWhite}}) {
        glm::vec2 last = to_window(marks_[0].at, window);
        glm::vec2 last_side(0.0F);
        glm::vec2 along(0.0F);
        for (std::size_t k = 1; k < marks_.size(); ++k) {
            const glm::vec2 at = to_window(marks_[k].at, window);
            const auto strength =
                static_cast<float>((1.0 - marks_[k].age / kLifetime) * static_cast<double>(k) /
                                   static_cast<double>(marks_.size() - 1));
            along = normalize_or(at - last, along);
            const glm::vec2 side = glm::vec2(-along.y, along.x) * width * strength;
            list.AddQuadFilled(im(last - last_side), im(at - side), im(at + side), im(last + last_side),
                               packed(color));
            last = at;
            last_side = side;
        }
        list.AddTriangleFilled(im(last - last_side), im(last + 3.0F * glm::length(last_side) * along),
                               im(last + last_side), packed(color));
    }
}

}  // namespace kerf
