// A blob is a line of JSON, followed by the arrays of numbers that the JSON refers to. Its name is its hash,
// and it refers to other blobs by their names. docs/formats.md describes the bytes.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>

#include "io/json/json.hpp"

namespace kerf {

/// This limits the JSON of one blob, which is enough for a model with the most materials.
inline constexpr std::size_t kMaxBlobJsonBytes = std::size_t{128} << 20U;

using BlobNames = std::set<std::string>;

/// Where blobs go. One that is there already is not added again.
struct BlobSink {
    std::function<bool(const std::string& name)> has;
    std::function<void(const std::string& name, std::string_view bytes)> add;
};

/// Returns a blob's bytes. Throws Error if they are missing or damaged.
using BlobSource = std::function<std::string(const std::string& name)>;

struct StoredBlob {
    std::string name;
    BlobNames needs;  ///< These are the blob itself, and all that it refers to, directly or not.
};

/// Throws Error, which says that the board is not valid and why, unless the condition holds.
void require_in_board(bool holds, std::string_view fault);

/// The array part of a blob that is being made.
class ArrayWriter {
public:
    /// Adds items of `item_size` bytes each, and returns the JSON that refers to them.
    [[nodiscard]] Json add(std::string_view type, std::span<const std::byte> items, std::size_t item_size);
    [[nodiscard]] std::string finish(const Json& json) const;

private:
    std::string bytes_;
};

/// A blob that is being read. Each count is checked against the bytes that are left before it is used.
class ArrayReader {
public:
    explicit ArrayReader(std::string blob);

    [[nodiscard]] const Json& json() const { return json_; }
    /// Returns the number of items that `reference` refers to. Throws Error if the blob cannot hold them.
    [[nodiscard]] std::size_t claim(const Json& reference, std::string_view type, std::size_t item_size);
    /// `items` must have room for what claim() returned.
    void copy(const Json& reference, std::span<std::byte> items, std::size_t item_size) const;

private:
    std::string blob_;
    std::size_t arrays_start_;
    std::size_t unclaimed_ = 0;
    Json json_;
};

}  // namespace kerf
