#include "io/image_file.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <cstring>
#include <memory>

#include "kerf/mesh.hpp"

namespace kerf {
namespace {

void check_picture_size(int width, int height) {
    constexpr int kMaxSide = 16384;
    if (width > kMaxSide || height > kMaxSide)
        throw Error(fmt::format("the picture is past the limit of {} pixels a side", kMaxSide));
}

// Takes what a decoder has made, whose rows run from the top down, and frees it with `release`.
Image from_decoded(std::uint8_t* decoded, void (*release)(void*), int width, int height) {
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(decoded, release);
    if (!pixels || width < 1 || height < 1) throw Error("the picture is damaged");
    Image image(width, height);
    const std::size_t row_bytes = 4 * static_cast<std::size_t>(width);
    for (int y = 0; y < height; ++y) {
        std::memcpy(&image.at(0, height - 1 - y).r, pixels.get() + row_bytes * static_cast<std::size_t>(y),
                    row_bytes);
    }
    return image;
}

}  // namespace

Image decode_image(std::string bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    const bool is_webp = bytes.starts_with("RIFF") && WebPGetInfo(data, bytes.size(), &width, &height) != 0;
    if (!is_webp && stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        throw Error("this is no picture that Kerf can read");
    check_picture_size(width, height);
    std::uint8_t* decoded = is_webp ? WebPDecodeRGBA(data, bytes.size(), &width, &height)
                                    : stbi_load_from_memory(data, size, &width, &height, &channels, 4);
    Image image = from_decoded(decoded, is_webp ? WebPFree : stbi_image_free, width, height);
    if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8")) image.file = std::move(bytes);
    return image;
}

}  // namespace kerf
