// Remembers the files that were opened or written in this run, which are the only ones replaced without
// asking.
#pragma once

#include <map>
#include "support/files.hpp"

namespace kerf {

class KnownFiles {
public:
    void add(const fs::path& file);
    /// A known file that another program has changed since counts as unknown.
    [[nodiscard]] bool may_write(const fs::path& file) const;

private:
    std::map<fs::path, fs::file_time_type> written_at_;
};

}  // namespace kerf
