// Reads and writes image files.
#pragma once

#include <string>

#include "content/materials/image.hpp"

namespace kerf {

/// Reads PNG, JPEG, WebP, BMP, TGA or GIF. Throws Error with the cause.
[[nodiscard]] Image decode_image(std::string bytes);

[[nodiscard]] std::string encode_png(const Image& image, bool with_alpha = false);
[[nodiscard]] std::string encode_jpeg(const Image& image);

}  // namespace kerf
