#include "content/materials/solid_texture.hpp"

#include <fmt/format.h>

#include <map>
#include "content/materials/solid_formulas.hpp"

namespace kerf {
namespace {

// A value as GLSL writes it.
struct GlslValue {
    const char* type;
    std::string literal;
};

GlslValue to_glsl(float value) {
    return {"float", fmt::format("{:e}", value)};
}

GlslValue to_glsl(const glm::vec2& value) {
    return {"vec2", fmt::format("vec2({:e}, {:e})", value.x, value.y)};
}

GlslValue to_glsl(const glm::vec3& value) {
    return {"vec3", fmt::format("vec3({:e}, {:e}, {:e})", value.x, value.y, value.z)};
}

GlslValue to_glsl(const Color& color) {
    return to_glsl(color.srgb);
}

GlslValue to_glsl(Pattern pattern) {
    return {"int", std::to_string(static_cast<int>(pattern))};
}

std::string layer_literal(const TextureLayer& layer) {
    std::string values;
    for_each_field(layer, [&](const char* /*name*/, const auto& value, auto... /*limits*/) {
        values += (values.empty() ? "" : ", ") + to_glsl(value).literal;
    });
    return "TextureLayer(" + values + ")";
}

// A driver inlines every function before it drops any, so calling coverage() for each layer would make it
// compile for seconds. This writes out only the calls that a layer needs, and searches each grid of sites
// once.
class CoverageWriter {
public:
    [[nodiscard]] std::string code_for(const TextureLayer& layer) {
        code_ = fmt::format("    layer = {};\n", layer_literal(layer));
        const std::string shift =
            layer.ragged.x == 0.0F ? "0.0" : shared("float", "edge_shift", {.ragged = layer.ragged});
        const std::string region =
            layer.is_everywhere()
                ? "1.0"
                : fmt::format("region(layer, spot, {})", layer.pattern == Pattern::Spokes ? "0.0" : shift);
        const std::string pattern = pattern_of(layer, shift);
        return code_ + fmt::format("    mask = layer.opacity * {} * {};\n", region, pattern);
    }

private:
    // Returns a variable that holds the function's value. `key` has the fields on which that depends.
    std::string shared(const char* type, const char* function, const TextureLayer& key) {
        const auto [entry, is_new] =
            names_.try_emplace(function + layer_literal(key), fmt::format("shared{}", names_.size()));
        if (is_new) code_ += fmt::format("    {} {} = {}(layer, spot);\n", type, entry->second, function);
        return entry->second;
    }

    std::string pattern_of(const TextureLayer& layer, const std::string& shift) {
        if (layer.pattern == Pattern::Fill) return "1.0";
        if (layer.pattern == Pattern::Spokes) return fmt::format("spokes(layer, spot, {})", shift);
        if (layer.pattern == Pattern::Mottle && layer.count > 0.0F) return "radial_mottle(layer, spot)";
        if (layer.pattern != Pattern::Cells && layer.pattern != Pattern::Dots)
            return fmt::format("{}(layer, spot)",
                               names_of(layer.pattern)[static_cast<std::size_t>(layer.pattern)]);
        return fmt::format("cells(layer, spot, {})", shared("vec3", "nearest_sites", site_grid_of(layer)));
    }

    std::string code_;
    std::map<std::string, std::string> names_;
};

}  // namespace

std::string texture_layer_glsl() {
    std::string code;
    int number = 0;
    for (std::string name : names_of(Pattern{})) {
        name[0] = static_cast<char>(name[0] - 'a' + 'A');  // The shader spells a pattern as the enum does.
        code += fmt::format("const int {} = {};\n", name, number++);
    }
    code += "struct TextureLayer {\n";
    const TextureLayer layer;
    for_each_field(layer, [&](const char* name, const auto& value, auto... /*limits*/) {
        code += fmt::format("    {} {};\n", to_glsl(value).type, name);
    });
    return code + "};\n";
}

SolidSample sample_solid(const SolidTexture& texture, const glm::vec3& point, float depth, float blur) {
    const shader::SamplePoint where =
        shader::sample_point(shader::warped(point, texture.warp), texture.bend, depth, blur);
    SolidSample sample;
    for (const TextureLayer& layer : texture.layers) {
        const float mask = shader::coverage(layer, where);
        sample.srgb = glm::mix(sample.srgb, layer.color.srgb, mask);
        sample.bump += layer.bump * mask;
        sample.raise += layer.raise * mask;
    }
    return sample;
}

std::string solid_texture_glsl(const SolidTexture& texture) {
    // As constants, the layers let the shader compiler drop every branch that the recipe does not take.
    std::string code = fmt::format(
        "vec4 sample_solid(vec3 point, float depth, float blur, out float wet) {{\n"
        "    SamplePoint spot = sample_point(warped(point, {}), {}, depth, blur);\n"
        "    vec4 result = vec4(1.0, 1.0, 1.0, 0.0);\n"
        "    wet = 1.0;\n"
        "    float mask;\n"
        "    TextureLayer layer;\n",
        to_glsl(texture.warp).literal, to_glsl(texture.bend).literal);
    CoverageWriter coverage;
    for (const TextureLayer& layer : texture.layers) {
        code += coverage.code_for(layer);
        // Pith or a core takes the place of the pulp, and so of its relief.
        if (layer.pattern == Pattern::Fill && layer.wet < 1.0F) code += "    result.w *= 1.0 - mask;\n";
        code += fmt::format("    result = vec4(mix(result.rgb, {}, mask), result.w + {} * mask);\n",
                            to_glsl(layer.color.srgb).literal, to_glsl(layer.bump).literal);
        code += fmt::format("    wet = mix(wet, {}, mask);\n", to_glsl(layer.wet).literal);
    }
    return code + "    return result;\n}\n";
}

float smooth_noise(const glm::vec3& point) {
    return shader::noise_at(point);
}

glm::vec3 hash_of(const glm::vec3& cell, float seed) {
    return shader::hash3(cell, seed);
}

}  // namespace kerf
