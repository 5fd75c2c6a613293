// The command line, as plain data. docs/commands.md describes it.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kerf/bend.hpp"
#include "kerf/cut.hpp"

namespace kerf {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;

/// Nothing is left to do: help, the version or a usage error has been printed.
struct Finished {
    int status = kExitDone;
};

struct WindowArguments {
    std::string model;
    std::string scene;
    std::optional<glm::ivec2> size;
    std::string quality;  ///< Empty: by the renderer.
    std::string report;
    std::string record;
};

struct ReplayArguments {
    std::string file;
    std::string screenshot;
    std::string frames;
    std::string report;
    glm::ivec2 size{1280, 720};
    std::string quality = "high";
    bool bare = false;
    bool force = false;
};

struct GalleryArguments {
    std::string out;
    std::vector<std::string> models;
    bool force = false;
};

struct CutArguments {
    std::string model;
    std::vector<Plane> planes;
    std::string out;
    std::string format = "obj";
    std::string interior;
    bool json = false;
    bool force = false;
};

struct BendArguments {
    std::string model;
    std::string track;
    std::string out;
    BendOptions options;
    bool force = false;
};

struct InfoArguments {
    std::string model;
    bool json = false;
};

struct BenchArguments {
    std::string model;
    std::vector<Plane> planes;
    bool json = false;
};

using Arguments = std::variant<Finished, WindowArguments, ReplayArguments, GalleryArguments, CutArguments,
                               BendArguments, InfoArguments, BenchArguments>;

[[nodiscard]] Arguments parse_arguments(int count, const char* const* words);

}  // namespace kerf
