#include "app/session/notifications.hpp"
#include <cstdio>

namespace kerf {
namespace {

constexpr std::size_t kMaxNotifications = 3;
constexpr double kLeastSeconds = 3.0;
constexpr double kLettersPerSecond = 20.0;

}  // namespace

void Notifications::add(std::string text) {
    const double seconds = kLeastSeconds + static_cast<double>(text.size()) / kLettersPerSecond;
    std::erase_if(shown_, [&](const Notification& notification) { return notification.text == text; });
    shown_.push_back({std::move(text), false, seconds});
    if (shown_.size() > kMaxNotifications) shown_.pop_front();
}

void Notifications::add_error(const std::string& text) {
    // Unlike fmt::print, this does not throw once the terminal has been closed.
    if (shown_.empty() || shown_.back().text != text) std::fprintf(stderr, "kerf: %s\n", text.c_str());
    add(text);
    shown_.back().is_error = true;
    shown_.back().seconds_left *= 1.5;
}

void Notifications::update(double seconds) {
    for (Notification& notification : shown_) notification.seconds_left -= seconds;
    std::erase_if(shown_, [](const Notification& notification) { return notification.seconds_left <= 0.0; });
}

}  // namespace kerf
