// A temporary folder that is removed with all that is in it.
#pragma once

#include <fmt/format.h>
#include <random>
#include "support/files.hpp"

namespace kerf {

class ScratchFolder {
public:
    ScratchFolder() {
        do {
            path_ = fs::temp_directory_path() / fmt::format("kerf-{:08x}", std::random_device()());
        } while (!fs::create_directory(path_));
        fs::permissions(path_, fs::perms::owner_all);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace kerf
