#include "support/unicode.hpp"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <cstdint>

#include "kerf/mesh.hpp"

namespace kerf {

std::string to_utf8(std::string bytes) {
    const auto size = static_cast<std::int32_t>(bytes.size());  // read_file() keeps the size below 2^31.
    std::int32_t mark = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    if (encoding == nullptr) return bytes;
    std::string text;
    icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
    return text;
}

std::string decode_text(std::string bytes) {
    std::string text = to_utf8(std::move(bytes));
    if (text.substr(0, 2).find('\0') != std::string::npos)
        throw Error("this is not text, or it is UTF-16 without a byte order mark; save it as UTF-8");
    return text;
}

std::string printable(std::string_view text) {
    constexpr std::uint32_t kUnprintable = U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK;
    constexpr char16_t kBroken = 0xFFFD;  // ICU puts this in place of bytes that are not UTF-8.
    icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
    for (std::int32_t k = 0; k < characters.length(); ++k) {
        if (characters[k] == kBroken || (U_GET_GC_MASK(characters[k]) & kUnprintable) != 0)
            characters.setCharAt(k, u'?');
    }
    std::string result;
    characters.toUTF8String(result);
    return result;
}

std::string in_quotes(std::string_view word) {
    constexpr std::size_t kLongest = 60;
    return "'" + printable(word.substr(0, kLongest)) + (word.size() > kLongest ? "...'" : "'");
}

std::string path_in_quotes(std::string_view path) {
    constexpr std::size_t kLongest = 160;
    const std::size_t first = path.size() - std::min(path.size(), kLongest);
    return (first > 0 ? "'..." : "'") + printable(path.substr(first)) + "'";
}

}  // namespace kerf
