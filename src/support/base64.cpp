#include "support/base64.hpp"

#include <cereal/external/base64.hpp>

namespace kerf {

std::string to_base64(std::string_view bytes) {
    return cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string from_base64(const std::string& text) {
    return cereal::base64::decode(text);
}

}  // namespace kerf
