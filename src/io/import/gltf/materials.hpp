// Converts glTF's materials, with their textures, samplers and texture transforms.
#pragma once

#include "io/import/gltf/document.hpp"
#include "io/import/referenced_files.hpp"

namespace kerf {

/// Converts each material when it is first asked for, so that unused ones cost nothing.
class GltfMaterialReader {
public:
    GltfMaterialReader(GltfDocument& document, const fs::path& file, Model& model)
        : document_(&document),
          folder_(file.parent_path()),
          materials_(&model.materials),
          textures_(file, model.warnings) {}

    /// Returns Kerf's number for a material of the file. A negative index means that none is given.
    [[nodiscard]] std::uint16_t number_of(int material);

private:
    [[nodiscard]] Material convert(const tinygltf::Material& source);
    void read_extensions(const tinygltf::Material& source, Material& material, MetallicRoughness& pbr);
    [[nodiscard]] TextureMap map_of(int texture, int uv_set, const tinygltf::Value& transform);
    [[nodiscard]] std::shared_ptr<const Image> image_of(int image);

    template <class Reference>
    [[nodiscard]] TextureMap map_of(const Reference& reference) {
        return map_of(reference.index, reference.texCoord,
                      extension(reference.extensions, "KHR_texture_transform"));
    }

    GltfDocument* document_;
    fs::path folder_;
    Materials* materials_;
    TextureLoader textures_;
    std::map<int, std::uint16_t> numbers_;
};

}  // namespace kerf
