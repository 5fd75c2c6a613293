// Reads the materials of an OBJ from its MTL files.
#pragma once

#include <set>
#include <span>

#include "io/import/referenced_files.hpp"

namespace kerf {

/// A material as its library defines it. Its texture is loaded only if a face uses it.
struct MtlDefinition {
    Material material;
    std::string texture_file{};
    std::string alpha_file{};
    bool has_other_maps = false;
};

/// Throws Error with the line of a fault.
[[nodiscard]] std::vector<MtlDefinition> parse_mtl(std::string_view text);

class MtlMaterials {
public:
    /// Each of `libraries` is what follows one `mtllib`. One that cannot be read gives the model a warning.
    MtlMaterials(std::span<const std::string> libraries, const fs::path& obj_file, Model& model);

    /// Adds the material to the model when it is first asked for. A name that no library defines gets a plain
    /// one.
    [[nodiscard]] std::uint16_t number_of(const std::string& name, std::set<std::string>& dropped);

private:
    Materials* materials_;
    TextureLoader textures_;
    std::map<std::string, MtlDefinition> defined_;
    std::map<std::string, std::uint16_t> numbers_;
};

}  // namespace kerf
