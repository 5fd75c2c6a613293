// The contents of the user's files that commands and boards refer to. They travel inside boards and
// recordings, so those open anywhere and hold no path of the user's.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "simulation/scene/scene.hpp"

namespace kerf {

struct Recording;

/// Each is listed under a name from attachment_name(). What a name stands for never changes.
struct Attachments {
    /// An interior is listed here too, as the model that has been filled with it.
    std::map<std::string, ModelAssetPtr> models{};
    std::map<std::string, std::shared_ptr<const Recording>> scenes{};
    std::map<std::string, std::shared_ptr<const Board>> boards{};

    [[nodiscard]] bool empty() const { return models.empty() && scenes.empty() && boards.empty(); }
    void add(const Attachments& more);
    /// Returns those that the commands or the board refer to, directly or through each other.
    [[nodiscard]] Attachments needed_by(const Recording& recording) const;
    [[nodiscard]] Attachments needed_by(const Board& board) const;
};

/// Returns "DIGITS/FILE NAME". The digits come from `hash`, and tell files of the same name apart.
[[nodiscard]] std::string attachment_name(const std::string& hash, const fs::path& file);
[[nodiscard]] bool is_attachment_name(std::string_view name);

}  // namespace kerf
