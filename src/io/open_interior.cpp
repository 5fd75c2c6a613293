#include "io/open_interior.hpp"

#include "content/fruit/fruit_model.hpp"
#include "io/image_file.hpp"
#include "io/json/color_field.hpp"
#include "io/json/recipe_file.hpp"

namespace kerf {

InteriorChoice open_interior(const std::string& name, const Mesh& closed_mesh, const Assets& assets) {
    return with_file_in_errors(name, [&]() -> InteriorChoice {
        if (name.starts_with('#')) {
            const Json text = name;
            Color color;
            read({&text, ""}, color);
            return {{kCapName, to_linear(color.srgb)}, std::nullopt};
        }
        const fs::path file = assets.resolve("fruit", name);
        if (extension_of(file) != ".json") {
            return {
                {kCapName, glm::vec3(1.0F), {std::make_shared<const Image>(decode_image(read_file(file)))}},
                std::nullopt};
        }
        const Recipe recipe = read_recipe(file);
        return {flesh_material_for(recipe, closed_mesh), recipe.juice};
    });
}

}  // namespace kerf
