#include "content/materials/image.hpp"

#include <algorithm>

namespace kerf {

Image halved(const Image& image) {
    Image half((image.width + 1) / 2, (image.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            glm::ivec4 sum(2);
            for (int k = 0; k < 4; ++k)
                sum += glm::ivec4(image.at(std::min(2 * x + k % 2, image.width - 1),
                                           std::min(2 * y + k / 2, image.height - 1)));
            half.at(x, y) = sum / 4;
        }
    }
    return half;
}

}  // namespace kerf
