// Writes PNG and JPEG with stb. Its own compressor is slow on grainy pictures such as cut faces, so this copy
// of it calls libdeflate.
#include <libdeflate.h>

#include <cstdlib>
#include <memory>

#include "io/image_file.hpp"
#include "kerf/mesh.hpp"

namespace {

// The result comes from malloc, because stb frees it. Null means that memory has run out.
unsigned char* deflate_for_stb(const unsigned char* data, int size, int* packed_size, int /*level*/) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const auto count = static_cast<std::size_t>(size);
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), count);
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed != nullptr)
        *packed_size =
            static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, count, packed, room));
    return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_for_stb
#include <stb_image_write.h>

namespace kerf {

namespace {

std::vector<std::uint8_t> rows_from_top(const Image& image, int channels) {
    std::vector<std::uint8_t> rows(static_cast<std::size_t>(channels) * image.pixels.size());
    auto next = rows.begin();
    for (int y = image.height; y-- > 0;) {
        for (int x = 0; x < image.width; ++x) {
            const glm::u8vec4 pixel = image.at(x, y);
            for (int k = 0; k < channels; ++k) *next++ = pixel[k];
        }
    }
    return rows;
}

// `setting` is the last argument of stb's function, whose meaning depends on the format.
std::string encode_with(decltype(stbi_write_png_to_func)* write, const Image& image, int channels,
                        int setting) {
    std::string bytes;
    const auto collect = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data),
                                                   static_cast<std::size_t>(size));
    };
    if (write(collect, &bytes, image.width, image.height, channels, rows_from_top(image, channels).data(),
              setting) == 0)
        throw Error("the picture could not be encoded");
    return bytes;
}

}  // namespace

std::string encode_png(const Image& image, bool with_alpha) {
    constexpr int kTightRows = 0;
    return encode_with(stbi_write_png_to_func, image, with_alpha ? 4 : 3, kTightRows);
}

std::string encode_jpeg(const Image& image) {
    constexpr int kQuality = 80;
    return encode_with(stbi_write_jpg_to_func, image, 3, kQuality);
}

}  // namespace kerf
