#include "support/compression.hpp"

#include <zstd.h>
#include <algorithm>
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

// The size in a frame's header may be false, so the result grows only as fast as data comes out.
std::string decompress_next(std::string_view& frames, std::size_t most_bytes) {
    constexpr int kMostWindowBits = 23;  // This limits the memory that a header can ask the decoder for.
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, kMostWindowBits);
    // This is a huge number if the header is damaged or has no size. The decoder holds the frame to it.
    const unsigned long long size = ZSTD_getFrameContentSize(frames.data(), frames.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR) throw Error(kDamagedFile);
    if (size > most_bytes) throw Error("the file is damaged, or holds more than the limit");
    std::string plain;
    ZSTD_inBuffer input{frames.data(), frames.size(), 0};
    for (ZSTD_outBuffer output{};;) {
        plain.resize(std::min(static_cast<std::size_t>(size), 4 * (output.pos + (1U << 16U))));
        output = {plain.data(), plain.size(), output.pos};
        const std::size_t left = ZSTD_decompressStream(context.get(), &output, &input);
        if (left == 0 && output.pos == size) break;
        if (ZSTD_isError(left) != 0 || output.pos < output.size || output.size == size)
            throw Error(kDamagedFile);
    }
    frames.remove_prefix(input.pos);
    return plain;
}

}  // namespace kerf
