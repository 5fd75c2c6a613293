#include "support/compression.hpp"

#include <zstd.h>
#include <memory>
#include "kerf/mesh.hpp"

namespace kerf {

std::string compress(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

std::string decompress(std::string_view bytes) {
    // The format cannot shrink data by more than this factor, so a larger size in the header is damage.
    constexpr unsigned long long kBestRatio = 1U << 15U;
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size / kBestRatio <= bytes.size()) {
        std::string plain(static_cast<std::size_t>(size), '\0');
        if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) == size) return plain;
    }
    throw Error("the file is damaged or cut short");
}

}  // namespace kerf
