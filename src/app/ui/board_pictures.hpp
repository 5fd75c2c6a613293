// The pictures of the kept boards, as textures. Each is made when it is first shown.
#pragma once

#include <map>
#include <optional>
#include "app/storage/kept_boards.hpp"
#include "render/gl/gpu_resources.hpp"

namespace kerf {

class BoardPictures {
public:
    /// Returns null if the board has no picture.
    [[nodiscard]] const GpuImage* of(const KeptBoard& kept);

private:
    struct Picture {
        double time = 0.0;
        std::optional<GpuImage> image;
    };

    std::map<std::string, Picture> pictures_;
};

}  // namespace kerf
