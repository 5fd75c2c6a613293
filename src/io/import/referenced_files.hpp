// Finds the files that a model names, and loads its textures.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "content/materials/model.hpp"
#include "support/files.hpp"

namespace kerf {

/// Names often come from another machine, so backslashes, the wrong case and a folder that is not there are
/// all forgiven.
[[nodiscard]] std::optional<fs::path> find_referenced_file(const fs::path& folder, std::string_view name);

/// Loads each texture once. One that cannot be loaded gives null and a warning, so that the model still
/// opens.
class TextureLoader {
public:
    TextureLoader(fs::path model_file, std::vector<std::string>& warnings)
        : model_file_(std::move(model_file)), warnings_(&warnings) {}

    /// The name is relative to the model's folder, or is a path on the artist's machine. A picture that is
    /// not where it says is looked for in the folders round the model's, also with another extension.
    [[nodiscard]] std::shared_ptr<const Image> from_file(const std::string& name);
    /// Loads a texture that lies inside the model's file. `decode` may throw Error.
    [[nodiscard]] std::shared_ptr<const Image> embedded(const std::string& name,
                                                        const std::function<Image()>& decode);

    /// A model often comes without materials, but with a picture that is named after it.
    [[nodiscard]] std::shared_ptr<const Image> named_after_model();

private:
    [[nodiscard]] std::optional<fs::path> search_nearby(const std::string& name);

    fs::path model_file_;
    std::vector<std::string>* warnings_;
    std::map<std::string, std::shared_ptr<const Image>> loaded_;
    /// These are the pictures near the model, by their names in lower case and without extensions. Of those
    /// with one name, the nearest comes first.
    std::optional<std::multimap<std::string, fs::path>> nearby_;
};

}  // namespace kerf
