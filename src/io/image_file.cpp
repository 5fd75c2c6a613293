#include "io/image_file.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <cstring>
#include <memory>

#include "kerf/mesh.hpp"

namespace kerf {

Image decode_image(std::string bytes) {
    constexpr int kMaxSide = 16384;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        throw Error("this is no picture that Kerf can read");
    if (width > kMaxSide || height > kMaxSide)
        throw Error(fmt::format("the picture is past the limit of {} pixels a side", kMaxSide));
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels || width < 1 || height < 1) throw Error("the picture is damaged");
    Image image(width, height);
    const std::size_t row_bytes = 4 * static_cast<std::size_t>(width);
    for (int y = 0; y < height; ++y) {
        std::memcpy(&image.at(0, height - 1 - y).r, pixels.get() + row_bytes * static_cast<std::size_t>(y),
                    row_bytes);
    }
    if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8")) image.file = std::move(bytes);
    return image;
}

}  // namespace kerf
