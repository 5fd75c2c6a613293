// Reads the numbers of glTF's accessors, whatever their type, stride or sparseness.
#pragma once

#include <glm/vec4.hpp>
#include <map>

#include "io/import/gltf/document.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Normalised integers have become fractions here.
struct AccessorValues {
    std::vector<float> numbers;
    std::size_t width = 1;

    [[nodiscard]] std::size_t count() const { return numbers.size() / width; }

    /// Returns an element, completed by `fallback` where it is narrower. Throws Error if there is no such
    /// element.
    [[nodiscard]] glm::vec4 at(std::size_t element, glm::vec4 fallback = glm::vec4(0.0F)) const;
};

/// Reads each accessor once, since many primitives may share it. Each member throws Error for a faulty
/// accessor.
class AccessorReader {
public:
    explicit AccessorReader(const tinygltf::Model& model) : model_(&model) {}

    [[nodiscard]] const AccessorValues& values(int accessor);
    /// A float cannot hold every index, so these are read as integers.
    [[nodiscard]] std::vector<Index> indices(int accessor);

private:
    template <class Number>
    [[nodiscard]] std::vector<Number> read(const tinygltf::Accessor& accessor);

    const tinygltf::Model* model_;
    std::map<int, AccessorValues> read_;
    std::size_t numbers_read_ = 0;
};

}  // namespace kerf
