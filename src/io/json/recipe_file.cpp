#include "io/json/recipe_file.hpp"

#include "content/fruit/lathe.hpp"
#include "io/json/color_field.hpp"

namespace kerf {

constexpr int kRecipeVersion = 1;
// The limit is low because each layer is evaluated at every pixel of a cap.
constexpr std::size_t kMaxGrowths = 4;

// In a file, null stands for an open end.
template <>
struct JsonCodec<Range> {
    static void read(const Field& field, Range& range) {
        if (!field.json->is_array() || field.json->size() != 3) field.expected("[from, to, fade]");
        for (int k = 0; k < 3; ++k) {
            const Field entry = field[static_cast<std::size_t>(k)];
            if (!entry.json->is_null()) range[k] = static_cast<float>(entry.number(k == 2 ? 0.0 : -1e4, 1e4));
        }
    }
};

void fields(FieldReader& each, TextureLayer& layer) {
    for_each_field(layer, [&](const char* name, auto& value, auto... limits) {
        if constexpr (sizeof...(limits) > 0) {
            each.ranged(name, value, limits...);
        } else {
            each.optional(name, value);
        }
    });
    each.required("color", layer.color);
    if (repeats_round_axis(layer.pattern)) each.required("count", layer.count);
}

void fields(FieldReader& each, Leaves& leaves) {
    each.ranged("count", leaves.count, 1, 200);
    each.ranged("along", leaves.along, 0, 1);
    each.ranged("length", leaves.length, 1, 1000);
    each.ranged("width", leaves.width, 0.5, 1000);
    each.ranged("lean", leaves.lean, -180, 180);
    each.ranged("curl", leaves.curl, -120, 120);
    each.ranged("thickness", leaves.thickness, 0.1, 100);
    each.required("color", leaves.color);
    leaves.tip = leaves.color;
    each.optional("tip", leaves.tip);
}

void fields(FieldReader& each, Strands& strands) {
    each.optional("shape", strands.shape);
    each.required("colors", strands.colors);
    each.ranged("spacing", strands.spacing, 0.1, 1000);
    each.ranged("length", strands.length, 0.1, 100);
    each.ranged("width", strands.width, 0.01, 100);
    each.ranged("lift", strands.lift, 0, 90);
    each.ranged("scatter", strands.scatter, 0, 1);
    each.optional("height", strands.height);
}

void fields(FieldReader& each, Recipe& recipe) {
    each.ranged("density", recipe.density, 1, 25'000);
    each.required("outline", recipe.outline);
    each.optional("cavity", recipe.cavity);
    each.ranged("detail", recipe.detail, 3, 1000);
    each.ranged("ridges", recipe.ridges, 0, 100);
    each.ranged("lumps", recipe.lumps, 0.01, 1000);
    each.ranged("bend", recipe.bend, 0, 1e5);
    each.ranged("lie", recipe.rest_rotation, -360, 360);
    each.ranged("gloss", recipe.gloss, 0, 1);
    each.ranged("fuzz", recipe.fuzz, 0, 1);
    each.ranged("relief", recipe.relief, 0, 10);
    each.ranged("wetness", recipe.wetness, 0, 1);
    each.optional("juice", recipe.juice);
    each.required("skin", recipe.skin);
    each.required("flesh", recipe.flesh);
    each.ranged("warp", recipe.warp, 0.01, 1000);
    each.optional("leaves", recipe.leaves);
    each.optional("strands", recipe.strands);
}

Recipe read_recipe(const fs::path& file) {
    return read_file_as<Recipe>(file, kRecipeVersion, [](const Recipe& recipe) {
        if (std::max(recipe.skin.size(), recipe.flesh.size()) > kMaxLayers) {
            throw Error(fmt::format("skin and flesh may have {} layers each at most", kMaxLayers));
        }
        if (std::max(recipe.leaves.size(), recipe.strands.size()) > kMaxGrowths)
            throw Error(fmt::format("leaves and strands may have {} entries each at most", kMaxGrowths));
        if (Profile(recipe.outline).bounds().max_abs_coordinate() > 10'000.0F)
            throw Error("outline: a fruit may reach 10000 mm at most");
        if (!recipe.cavity.empty() &&
            !Profile(recipe.outline).bounds().contains(Profile(recipe.cavity).bounds())) {
            throw Error("cavity: it does not fit inside the outline");
        }
    });
}

}  // namespace kerf
