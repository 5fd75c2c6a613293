// A glTF file as tinygltf parses it, and checked access to its lists.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <optional>
#include <set>
#include <span>

#include "support/files.hpp"

namespace kerf {

/// An image lies in a buffer view, in a data URI or in a file.
struct GltfImageSource {
    std::string uri;
    int view = -1;
};

struct GltfDocument {
    tinygltf::Model model;  ///< The buffers are filled, and meshopt's compression is undone.
    std::vector<GltfImageSource> images;
    std::set<std::string> dropped;  ///< Readers add the name of whatever they leave out, for one warning.
};

/// Returns nothing for glTF 1.0, which tinygltf does not read. Throws Error with the cause.
[[nodiscard]] std::optional<GltfDocument> parse_gltf(std::string bytes, const fs::path& folder);

/// Returns the bytes of a data URI, or of the file that a URI names.
[[nodiscard]] std::vector<unsigned char> read_uri(const std::string& uri, const fs::path& folder);

/// tinygltf does not check indices, so every one goes through here.
template <class List>
[[nodiscard]] auto& entry(List& list, int index, const char* what) {
    if (index < 0 || index >= std::ssize(list)) throw Error(fmt::format("there is no {} {}", what, index));
    return list[static_cast<std::size_t>(index)];
}

/// Returns `length` bytes of a buffer. Throws Error if it holds fewer.
[[nodiscard]] std::span<const unsigned char> buffer_bytes(const tinygltf::Model& model, int buffer,
                                                          std::size_t offset, std::size_t length);
[[nodiscard]] std::span<const unsigned char> view_bytes(const tinygltf::Model& model, int view);

/// These read an extension's data, where any field may be missing or of the wrong type.
[[nodiscard]] const tinygltf::Value& field(const tinygltf::Value& object, const std::string& name);
[[nodiscard]] const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions,
                                               const std::string& name);
[[nodiscard]] int integer_or(const tinygltf::Value& value, int fallback);
[[nodiscard]] float number_or(const tinygltf::Value& value, float fallback);

template <class Vec>
[[nodiscard]] Vec vector_or(const tinygltf::Value& list, Vec vector) {
    for (int k = 0; k < Vec::length() && k < static_cast<int>(list.ArrayLen()); ++k)
        vector[k] = number_or(list.Get(k), vector[k]);
    return vector;
}

}  // namespace kerf
