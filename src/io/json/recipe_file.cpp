#include "io/json/recipe_file.hpp"

#include "content/fruit/lathe.hpp"
#include "io/json/color_field.hpp"

namespace kerf {

// Version 2 adds the fields for seeds, peel, water, bracts, a lining and light in flesh.
constexpr int kRecipeVersion = 2;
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
    each.ranged("hug", leaves.hug, 0, 0.9);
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

void fields(FieldReader& each, SeedRecipe& seeds) {
    each.optional("outline", seeds.outline);
    each.optional("chamber", seeds.chamber);
    each.ranged("count", seeds.count, 1, 50);
    each.ranged("ring", seeds.ring, 0, 1e4);
    each.ranged("flatness", seeds.flatness, 0, 0.9);
    each.ranged("spacing", seeds.spacing, 1, 1000);
    each.required("skin", seeds.skin);
    each.ranged("gloss", seeds.gloss, 0, 1);
    each.ranged("relief", seeds.relief, 0, 10);
    each.ranged("translucency", seeds.translucency, 0, 1);
}

void fields(FieldReader& each, PeelRecipe& peel) {
    each.ranged("depth", peel.depth, 0, 1000);
    each.optional("strips", peel.strips);
    each.optional("segments", peel.segments);
}

void fields(FieldReader& each, Recipe& recipe) {
    each.ranged("density", recipe.density, 1, 25'000);
    each.required("outline", recipe.outline);
    each.optional("cavity", recipe.cavity);
    each.optional("lining", recipe.lining);
    each.ranged("detail", recipe.detail, 3, 1000);
    each.ranged("ridges", recipe.ridges, 0, 100);
    each.ranged("lumps", recipe.lumps, 0.01, 1000);
    each.ranged("lopsided", recipe.lopsided, 0.01, 1000);
    each.ranged("bend", recipe.bend, 0, 1e5);
    each.ranged("lie", recipe.rest_rotation, -360, 360);
    each.ranged("gloss", recipe.gloss, 0, 1);
    each.ranged("fuzz", recipe.fuzz, 0, 1);
    each.ranged("relief", recipe.relief, 0, 10);
    each.ranged("wetness", recipe.wetness, 0, 1);
    each.ranged("translucency", recipe.translucency, 0, 1);
    each.ranged("browning", recipe.browning, 0, 1);
    each.ranged("fracture", recipe.fracture, 0, 1);
    each.optional("juice", recipe.juice);
    each.required("skin", recipe.skin);
    each.required("flesh", recipe.flesh);
    each.ranged("warp", recipe.warp, 0.01, 1000);
    each.optional("leaves", recipe.leaves);
    each.optional("strands", recipe.strands);
    each.optional("seeds", recipe.seeds);
    each.optional("peel", recipe.peel);
    each.ranged("water", recipe.water, 0, 1);
    each.ranged("softness", recipe.softness, 0, 1);
}

namespace {

void check_anatomy(const Recipe& recipe) {
    constexpr float kMostArilsAcross = 16.0F;
    constexpr float kMostSegments = 32.0F;
    if (recipe.water > 0.0F && recipe.cavity.empty())
        throw Error("water: the fruit has no cavity to hold it");
    const auto spokes = std::ranges::find(recipe.flesh, Pattern::Spokes, &TextureLayer::pattern);
    if (recipe.peel.segments &&
        (spokes == recipe.flesh.end() || spokes->count < 3.0F || spokes->count > kMostSegments))
        throw Error("peel: segments follow the flesh's first spokes, of which there must be 3 to 32");
    if (!recipe.seeds) return;
    const SeedRecipe& seeds = *recipe.seeds;
    if (seeds.outline.empty() == (seeds.spacing == 0.0F))
        throw Error("seeds: give either an outline or a spacing");
    if (recipe.bend != 0.0F || !recipe.cavity.empty())
        throw Error("seeds: a bent or hollow fruit cannot have them");
    if (seeds.skin.size() > kMaxLayers)
        throw Error(fmt::format("seeds: skin may have {} layers at most", kMaxLayers));
    const BoxOf<glm::vec2> fruit = Profile(recipe.outline).bounds();
    if (seeds.spacing > 0.0F &&
        std::max(2.0F * fruit.high.x, fruit.size().y) > kMostArilsAcross * seeds.spacing)
        throw Error("seeds: the spacing must be at least a sixteenth of the fruit's size");
    if (!seeds.chamber.empty() &&
        !Profile(seeds.chamber).bounds().expanded(1e-3F).contains(Profile(seeds.outline).bounds()))
        throw Error("seeds: the outline does not fit inside the chamber");
}

}  // namespace

Recipe read_recipe(const fs::path& file) {
    return read_file_as<Recipe>(file, kRecipeVersion, [](const Recipe& recipe) {
        if (std::max({recipe.skin.size(), recipe.flesh.size(), recipe.lining.size()}) > kMaxLayers) {
            throw Error(fmt::format("skin, flesh and lining may have {} layers each at most", kMaxLayers));
        }
        if (std::max(recipe.leaves.size(), recipe.strands.size()) > kMaxGrowths)
            throw Error(fmt::format("leaves and strands may have {} entries each at most", kMaxGrowths));
        if (Profile(recipe.outline).bounds().max_abs_coordinate() > 10'000.0F)
            throw Error("outline: a fruit may reach 10000 mm at most");
        if (!recipe.cavity.empty() &&
            !Profile(recipe.outline).bounds().contains(Profile(recipe.cavity).bounds())) {
            throw Error("cavity: it does not fit inside the outline");
        }
        check_anatomy(recipe);
    });
}

}  // namespace kerf
