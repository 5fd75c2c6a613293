// The files that the window writes when it closes: those of --report and --record.
#pragma once

#include "support/files.hpp"

namespace kerf {

/// Without `force`, such a file may replace only an empty file or another of its own kind.
class RunOutput {
public:
    enum class Kind { Report, Recording };

    /// Tries the file at once, so that a wrong name does not cost the user all that they then do. An empty
    /// name means that none is wanted. Throws FileError.
    RunOutput(fs::path file, Kind kind, bool force);

    [[nodiscard]] bool is_wanted() const { return !file_.empty(); }
    /// If another file has taken the name meanwhile, this writes beside it and says so. Throws FileError.
    void write(std::string_view text);

private:
    [[nodiscard]] bool may_replace() const;

    fs::path file_;
    Kind kind_;
    bool force_;
};

}  // namespace kerf
