// Adds materials to a glTF model that is being written. Whatever is equal is stored once.
#pragma once

#include <tiny_gltf.h>

#include <map>

#include "io/export/writers.hpp"

namespace kerf {

class GltfMaterialWriter {
public:
    GltfMaterialWriter(tinygltf::Model& model, const ImageEncoder& encode)
        : model_(&model), encode_(&encode) {}

    /// Returns the material's index in the file.
    [[nodiscard]] int add(const Material& material);

private:
    template <class Reference>
    void refer_to(const TextureMap& map, Reference& reference, bool needs_alpha = false);
    [[nodiscard]] int add_texture(const TextureMap& map, bool needs_alpha);
    void add_extension(tinygltf::ExtensionMap& to, const std::string& name, tinygltf::Value::Object data);

    tinygltf::Model* model_;
    const ImageEncoder* encode_;
    std::map<const char*, int> images_;  // The key is where an image's encoded bytes lie.
    std::multimap<std::string, int> by_name_;
};

}  // namespace kerf
