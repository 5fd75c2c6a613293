// The few kinds of control that the panels are made of.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <map>
#include "app/ui/panel.hpp"
#include "app/ui/theme.hpp"
#include "io/enum_names.hpp"

namespace kerf {

/// Maps the names of some controls to their middles in the window, so that a script can drive them.
using Landmarks = std::map<std::string, glm::vec2>;

/// Records where the control that was drawn last lies.
void note_landmark(Landmarks& landmarks, const char* name);

void heading(const std::string& text);
void caption(const std::string& text);
void paragraph(const std::string& text, const glm::vec4& color = theme::kText);
void tip(const char* text);

/// Lays out buttons of equal width, with a fixed number on each line.
class ButtonRow {
public:
    explicit ButtonRow(int columns);
    bool operator()(const std::string& name, const char* help = nullptr, bool lit = false,
                    bool enabled = true);

private:
    int columns_;
    int count_ = 0;
    float width_;
};

/// Puts a name in front of the next control, which takes the rest of the line. Returns the control's id.
[[nodiscard]] std::string label_control(const char* name);

bool slider(const char* name, double& value, double least, double most, const char* format = "%.2f");
bool slider(const char* name, int& value, int least, int most);
/// Equal distances on this slider are equal factors.
bool log_slider(const char* name, double& value, double least, double most, const char* format = "%.2f");
bool drag(const char* name, std::span<double> values, double speed, const char* format = "%.3f");
/// Returns true when Enter is pressed.
bool text_field(const char* name, const char* hint, std::string& text);
/// `chosen` may be text that is none of the options, to serve as a prompt.
bool choice(const char* name, std::string& chosen, const std::vector<std::string>& options);

template <class Enum>
bool choice(const char* name, Enum& value) {
    const auto names = names_of(value);
    std::string chosen = name_of(value);
    if (!choice(name, chosen, {names.begin(), names.end()})) return false;
    value = from_name<Enum>(chosen).value_or(value);
    return true;
}

}  // namespace kerf
