#include "io/import/mtl.hpp"

#include <fmt/format.h>

#include "io/import/model_builder.hpp"
#include "io/import/obj_text.hpp"
#include "support/parse_number.hpp"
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

// Takes up to three numbers off the line. The last word may be left, as it can be a file's name.
std::vector<float> take_numbers(std::string_view& line, bool leave_a_word) {
    std::vector<float> numbers;
    for (std::string_view rest = line; numbers.size() < 3; line = rest) {
        const std::string_view word = take_word(rest);
        if (!parse_number(word) || (leave_a_word && trimmed(rest).empty())) break;
        numbers.push_back(narrowed(finite_number(word)));
    }
    return numbers;
}

// Reads the options of a map, and returns the name of its file, which follows them.
std::string read_map(std::string_view line, TextureMap& map) {
    constexpr std::array kTakeAWord{"-blendu",     "-blendv",  "-cc",  "-clamp",
                                    "-colorspace", "-imfchan", "-type"};
    glm::vec2 offset(0.0F);
    glm::vec2 scale(1.0F);
    for (std::string_view rest = line;; line = rest) {
        const std::string option = lower_case(take_word(rest));
        if (!option.starts_with('-') || trimmed(rest).empty()) break;
        if (std::ranges::count(kTakeAWord, option) > 0) {
            if (lower_case(take_word(rest)) == "on" && option == "-clamp")
                map.sampler = {TextureSampler::kClampToEdge, TextureSampler::kClampToEdge};
            continue;
        }
        std::vector<float> values = take_numbers(rest, true);
        values.resize(2, option == "-s" ? 1.0F : 0.0F);
        if (option == "-s" || option == "-o") (option == "-s" ? scale : offset) = {values[0], values[1]};
    }
    map.transform = UvTransform::from_upward(offset, scale);
    return name_in(line);
}

void read_mtl_statement(const std::string& keyword, std::string_view line, MtlDefinition& to) {
    constexpr std::array kOtherMaps{"bump", "disp", "norm"};
    TextureMap unused;
    if (keyword == "map_kd") {
        to.texture_file = read_map(line, to.material.texture);
    } else if (keyword == "map_d") {
        to.alpha_file = read_map(line, unused);
    } else if ((keyword.starts_with("map_") && keyword != "map_ka") ||
               std::ranges::count(kOtherMaps, keyword) > 0) {
        to.has_other_maps = to.has_other_maps || !name_in(line).empty();
    } else if (keyword == "kd" || keyword == "d") {
        line = line.substr(0, line.find('#'));
        const std::vector<float> values = take_numbers(line, false);
        if (values.empty()) return;
        const glm::vec3 color =
            values.size() < 3 ? glm::vec3(values[0]) : glm::vec3(values[0], values[1], values[2]);
        if (keyword == "kd") to.material.color = glm::clamp(color, 0.0F, 1.0F);
        // Some exporters write an opacity of zero for every material, so that counts as none given.
        if (keyword == "d") to.material.opacity = color.r > 0.0F ? std::min(color.r, 1.0F) : 1.0F;
    }
}

// A texture's name is relative to the library, and is made relative to the model.
void read_library(const fs::path& file, const fs::path& folder,
                  std::map<std::string, MtlDefinition>& defined) {
    const fs::path from_model = file.parent_path().lexically_relative(folder.empty() ? "." : folder);
    for (MtlDefinition& definition : parse_mtl(decode_text(read_file(file)))) {
        if (!definition.texture_file.empty() && from_model != ".")
            definition.texture_file = (from_model / definition.texture_file).generic_string();
        defined.try_emplace(std::string(definition.material.name), std::move(definition));
    }
}

Material material_of(const MtlDefinition& source, TextureLoader& textures, std::set<std::string>& dropped) {
    Material material = source.material;
    const bool is_cut_out = !source.alpha_file.empty() && fs::path(source.alpha_file).filename() ==
                                                              fs::path(source.texture_file).filename();
    if (is_cut_out) material.alpha_mode = AlphaMode::Mask;
    if (material.opacity < 1.0F) material.alpha_mode = AlphaMode::Blend;
    if (source.has_other_maps || (!source.alpha_file.empty() && !is_cut_out))
        dropped.insert("the maps of an MTL file other than the colour");
    if (source.texture_file.empty()) return material;
    material.texture.image = textures.from_file(source.texture_file);
    // Exporters write black beside a texture to mean that only the texture counts.
    if (material.color == glm::vec3(0.0F)) material.color = glm::vec3(1.0F);
    return material;
}

}  // namespace

std::vector<MtlDefinition> parse_mtl(std::string_view text) {
    std::vector<MtlDefinition> definitions;
    for (Index number = 1; !text.empty(); ++number) {
        std::string_view line = take_line(text);
        const std::string keyword = lower_case(take_word(line));
        if (keyword == "newmtl" && !name_in(line).empty()) definitions.push_back({{name_in(line)}});
        try {
            if (!definitions.empty()) read_mtl_statement(keyword, line, definitions.back());
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", number, error.what()));
        }
    }
    return definitions;
}

MtlMaterials::MtlMaterials(std::span<const std::string> libraries, const fs::path& obj_file, Model& model)
    : materials_(&model.materials), textures_(obj_file, model.warnings) {
    for (const std::string& line : std::set(libraries.begin(), libraries.end())) {
        const std::vector<fs::path> files = find_libraries(obj_file.parent_path(), line);
        if (files.empty())
            model.warnings.push_back("the material file " + path_in_quotes(line) + " is missing");
        for (const fs::path& file : files) {
            try {
                with_file_in_errors(file, [&] { read_library(file, obj_file.parent_path(), defined_); });
            } catch (const Error& error) {
                model.warnings.emplace_back(error.what());
            }
        }
    }
}

std::uint16_t MtlMaterials::number_of(const std::string& name, std::set<std::string>& dropped) {
    const auto [number, is_new] = numbers_.try_emplace(name);
    if (!is_new) return number->second;
    const auto found = defined_.find(name);
    return number->second = add_material(
               found == defined_.end() ? Material{name} : material_of(found->second, textures_, dropped),
               *materials_);
}

}  // namespace kerf
