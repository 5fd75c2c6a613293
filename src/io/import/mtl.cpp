#include "io/import/mtl.hpp"

#include <tiny_obj_loader.h>

#include <set>
#include <sstream>

#include "io/import/model_builder.hpp"
#include "io/import/obj_text.hpp"
#include "io/import/referenced_files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// A line may name one file with spaces in its name, or several files.
std::vector<fs::path> find_libraries(const fs::path& folder, std::string_view line) {
    if (const auto whole = find_referenced_file(folder, line)) return {*whole};
    std::vector<fs::path> files;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        if (const auto part = find_referenced_file(folder, word)) files.push_back(*part);
    }
    return files;
}

// A texture's name is relative to the library, and is made relative to the model.
void read_library(const fs::path& file, const fs::path& folder,
                  std::map<std::string, tinyobj::material_t>& defined) {
    std::istringstream stream(tidy_mtl(decode_text(read_file(file))));
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> materials;
    std::string messages;
    tinyobj::LoadMtl(&numbers, &materials, &stream, &messages, &messages);
    const fs::path from_model = file.parent_path().lexically_relative(folder.empty() ? "." : folder);
    for (tinyobj::material_t& material : materials) {
        if (!material.diffuse_texname.empty() && from_model != ".")
            material.diffuse_texname = (from_model / material.diffuse_texname).generic_string();
        defined.try_emplace(std::string(material.name), std::move(material));
    }
}

std::map<std::string, tinyobj::material_t> read_libraries(std::span<const std::string> lines,
                                                          const fs::path& folder,
                                                          std::vector<std::string>& warnings) {
    std::map<std::string, tinyobj::material_t> defined;
    for (const std::string& line : std::set(lines.begin(), lines.end())) {
        const std::vector<fs::path> files = find_libraries(folder, line);
        if (files.empty()) warnings.push_back("the material file " + in_quotes(line) + " is missing");
        for (const fs::path& file : files) {
            try {
                with_file_in_errors(file, [&] { read_library(file, folder, defined); });
            } catch (const Error& error) {
                warnings.emplace_back(error.what());
            }
        }
    }
    return defined;
}

bool cuts_out_by_its_own_texture(const tinyobj::material_t& source) {
    return !source.alpha_texname.empty() &&
           fs::path(source.alpha_texname).filename() == fs::path(source.diffuse_texname).filename();
}

Material material_of(const tinyobj::material_t& source, TextureLoader& textures) {
    Material material{
        source.name,
        glm::clamp(glm::vec3(source.diffuse[0], source.diffuse[1], source.diffuse[2]), 0.0F, 1.0F)};
    // Some exporters write an opacity of zero for every material, so that counts as none given.
    if (source.dissolve > 0.0F && source.dissolve < 1.0F) {
        material.alpha_mode = AlphaMode::Blend;
        material.opacity = source.dissolve;
    } else if (cuts_out_by_its_own_texture(source)) {
        material.alpha_mode = AlphaMode::Mask;
    }
    if (source.diffuse_texname.empty()) return material;
    const tinyobj::texture_option_t& options = source.diffuse_texopt;
    material.texture.image = textures.from_file(source.diffuse_texname);
    material.texture.transform = UvTransform::from_upward(
        {options.origin_offset[0], options.origin_offset[1]}, {options.scale[0], options.scale[1]});
    if (options.clamp)
        material.texture.sampler = {TextureSampler::kClampToEdge, TextureSampler::kClampToEdge};
    // Exporters write black beside a texture to mean that only the texture counts.
    if (material.color == glm::vec3(0.0F)) material.color = glm::vec3(1.0F);
    return material;
}

bool has_unread_maps(const tinyobj::material_t& source) {
    return !source.bump_texname.empty() ||
           (!source.alpha_texname.empty() && !cuts_out_by_its_own_texture(source));
}

}  // namespace

std::vector<std::uint16_t> add_mtl_materials(std::span<const std::string> names,
                                             std::span<const std::string> libraries, const fs::path& obj_file,
                                             Model& model) {
    const auto defined = read_libraries(libraries, obj_file.parent_path(), model.warnings);
    TextureLoader textures(obj_file, model.warnings);
    std::vector<std::uint16_t> numbers;
    bool drops_maps = false;
    for (const std::string& name : names) {
        const auto found = defined.find(name);
        drops_maps = drops_maps || (found != defined.end() && has_unread_maps(found->second));
        numbers.push_back(add_material(
            found == defined.end() ? Material{name} : material_of(found->second, textures), model.materials));
    }
    if (drops_maps)
        model.warnings.emplace_back(
            "maps other than the colour are not read from an MTL file; export glTF to keep them");
    return numbers;
}

}  // namespace kerf
