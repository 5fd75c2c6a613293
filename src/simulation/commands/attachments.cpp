#include "simulation/commands/attachments.hpp"

#include "simulation/commands/command.hpp"
#include "support/hash.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

void list_names(const Recording& recording, std::vector<std::string>& names) {
    for (const TimedCommand& timed : recording.commands)
        for_each_file_name(timed.command,
                           [&](const std::string& name, NamedFile /*kind*/) { names.push_back(name); });
}

void list_names(const Board& board, std::vector<std::string>& names) {
    names.insert(names.end(), {board.origin.name, board.rail.settings().model, board.rail.settings().start,
                               board.rail.settings().end});
    for (const Body& body : board.bodies) names.push_back(body.asset->name);
    for (const auto& [name, model] : board.filled_models) names.push_back(name);
}

// Copies the named entry if there is one, and returns it unless it had been copied before.
template <class T>
const T* copy_entry(const std::string& name, const std::map<std::string, std::shared_ptr<const T>>& from,
                    std::map<std::string, std::shared_ptr<const T>>& to) {
    const auto found = from.find(name);
    return found != from.end() && to.insert(*found).second ? found->second.get() : nullptr;
}

Attachments reached_from(const auto& start, const Attachments& all) {
    Attachments needed;
    std::vector<std::string> names;
    for (list_names(start, names); !names.empty();) {
        const std::string name = std::move(names.back());
        names.pop_back();
        copy_entry(name, all.models, needed.models);
        if (const Recording* scene = copy_entry(name, all.scenes, needed.scenes)) list_names(*scene, names);
        if (const Board* board = copy_entry(name, all.boards, needed.boards)) list_names(*board, names);
    }
    return needed;
}

}  // namespace

void Attachments::add(const Attachments& more) {
    models.insert(more.models.begin(), more.models.end());
    scenes.insert(more.scenes.begin(), more.scenes.end());
    boards.insert(more.boards.begin(), more.boards.end());
}

Attachments Attachments::needed_by(const Recording& recording) const {
    return reached_from(recording, *this);
}

Attachments Attachments::needed_by(const Board& board) const {
    return reached_from(board, *this);
}

std::string attachment_name(const std::string& hash, const fs::path& file) {
    // A board that was saved on Windows may have backslashes in its paths.
    const std::string path = file.string();
    return hash.substr(0, kRandomNameLength) + "/" + printable(path.substr(path.find_last_of("/\\") + 1));
}

bool is_attachment_name(std::string_view name) {
    return name.rfind('/') == kRandomNameLength && is_hexadecimal(name.substr(0, kRandomNameLength));
}

}  // namespace kerf
