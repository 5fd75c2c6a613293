// A temporary folder for one test, and a way to run programs in it.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <random>

#include "helpers/error_of.hpp"
#include "io/assets.hpp"
#include "io/json/json.hpp"
#include "support/file_transaction.hpp"

namespace kerf::test {

inline Assets built_assets() {
    return {fs::path(KERF_BUILD_DIR) / "share" / "kerf", {}};
}

inline std::string program() {
    return "'" KERF_BUILD_DIR "/kerf'";
}

struct ShellResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// It lies in a folder of its own, because textures are also looked for in the folders beside a model's.
class TempFolder {
public:
    TempFolder()
        : folder_(fs::temp_directory_path() / ("kerf test " + std::to_string(std::random_device()())) /
                  "files") {
        fs::create_directories(folder_);
    }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder() {
        std::error_code ignored;
        fs::remove_all(folder_.parent_path(), ignored);
    }

    [[nodiscard]] fs::path operator/(const std::string& name) const { return folder_ / name; }
    [[nodiscard]] Json json(const std::string& name) const { return parse_json(read_file(folder_ / name)); }

    fs::path put(const std::string& name, std::string_view bytes) const {
        save_file(folder_ / name, bytes);
        return folder_ / name;
    }

    /// Runs a line of shell with no display, and with a config folder of its own.
    [[nodiscard]] ShellResult shell(const std::string& line) const {
        const std::string setup = "cd '" + folder_.string() +
                                  "' && export XDG_CONFIG_HOME=\"$PWD/config\" && unset DISPLAY "
                                  "WAYLAND_DISPLAY XDG_RUNTIME_DIR && ";
        const int status = std::system((setup + "{ " + line + "\n} >.out 2>.err").c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder_ / ".out"),
                read_file(folder_ / ".err")};
    }

    [[nodiscard]] ShellResult kerf(const std::string& arguments) const {
        return shell(program() + " " + arguments);
    }

private:
    fs::path folder_;
};

}  // namespace kerf::test
