// Images in memory, and conversions between sRGB and linear colour.
#pragma once

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace kerf {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<glm::u8vec4> pixels;  ///< The pixels are sRGB, and rows run from the bottom up, as v does.
    /// If the image came from a PNG or JPEG, these are its bytes, so that it can be saved again unchanged.
    std::string file;

    Image() = default;
    Image(int columns, int rows)
        : width(columns),
          height(rows),
          pixels(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows)) {}

    [[nodiscard]] glm::u8vec4& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] glm::u8vec4 at(int x, int y) const { return pixels[index(x, y)]; }

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }
};

/// Files and colour pickers use sRGB, but light adds up only in linear colour.
[[nodiscard]] inline glm::vec3 to_linear(const glm::vec3& srgb) {
    return glm::convertSRGBToLinear(srgb);
}

[[nodiscard]] inline glm::vec3 to_srgb(const glm::vec3& linear) {
    return glm::convertLinearToSRGB(linear, 2.4F);
}

[[nodiscard]] inline glm::u8vec4 to_bytes(const glm::vec4& color) {
    return glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F;
}

/// Unpacks 0xRRGGBB. The result is still sRGB.
[[nodiscard]] constexpr glm::vec3 rgb(unsigned hex) {
    return {static_cast<float>(hex >> 16U) / 255.0F, static_cast<float>((hex >> 8U) & 255U) / 255.0F,
            static_cast<float>(hex & 255U) / 255.0F};
}

/// Returns the image at half its width and height, rounded up.
[[nodiscard]] Image halved(const Image& image);

}  // namespace kerf
