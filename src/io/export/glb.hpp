// Writes binary glTF with tinygltf. Each mesh becomes a node, and all share their materials and textures.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "io/export/writers.hpp"

namespace kerf {

struct GlbNode {
    std::string name;
    Model model;
};

/// `encode` returns an image as a PNG or a JPEG. Its second argument says whether the alpha is needed.
using ImageEncoder = std::function<std::string_view(const std::shared_ptr<const Image>&, bool)>;

[[nodiscard]] std::string write_glb(std::span<const GlbNode> nodes, const ImageEncoder& encode);

}  // namespace kerf
