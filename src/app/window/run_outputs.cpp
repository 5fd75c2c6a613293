#include "app/window/run_outputs.hpp"

#include <fmt/format.h>
#include "io/json/json.hpp"
#include "support/file_transaction.hpp"
#include "support/unicode.hpp"

namespace kerf {

RunOutput::RunOutput(fs::path file, Kind kind, bool force)
    : file_(std::move(file)), kind_(kind), force_(force) {
    if (!is_wanted()) return;
    FileTransaction(true).add(file_, "");
    if (!may_replace())
        throw FileError(file_, fmt::format("the file exists, and is not a {}; use --force to replace it",
                                           kind == Kind::Report ? "report" : "recording"));
}

// A scene that someone has typed also has commands, so a recording is known by the tick that each of its has.
bool RunOutput::may_replace() const {
    std::error_code error;
    if (force_ || !fs::exists(file_, error) || fs::is_empty(file_, error)) return true;
    try {
        const Json root = parse_json(read_file(file_));
        if (kind_ == Kind::Report)
            return root.contains("bodies") && root.contains("cuts") && root.contains("rail_t");
        return root.contains("ticks") && root.contains("commands") &&
               std::ranges::all_of(root["commands"],
                                   [](const Json& command) { return command.contains("tick"); });
    } catch (const Error&) {
        return false;
    }
}

void RunOutput::write(std::string_view text) {
    if (!may_replace()) {
        const fs::path taken = std::exchange(file_, unused_name(file_));
        std::fprintf(stderr, "kerf: %s now holds something else, so %s is written instead\n",
                     printable(taken.string()).c_str(), printable(file_.string()).c_str());
    }
    save_file(file_, text);
}

}  // namespace kerf
