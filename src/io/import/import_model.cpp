#include "io/import/import_model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/file_kind.hpp"
#include "io/import/readers.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

// A download that went wrong often has the model's name, so the message says what it really is.
void check_is_a_model(std::string_view bytes) {
    if (bytes.empty()) throw Error("the file is empty");
    const std::string start = lower_case(trimmed(bytes.substr(0, 64)));
    if (start.starts_with("<!doctype") || start.starts_with("<html"))
        throw Error("this is a web page, not a model");
    if (start.starts_with("version https://git-lfs"))
        throw Error("this is a Git LFS pointer, not the model itself");
}

Model read_by_extension(const fs::path& file, const Progress& progress) {
    const std::string kind = extension_of(file);
    if (fs::is_regular_file(file) && !is_model_file(file))
        throw Error(
            fmt::format("Kerf reads models that end in one of {}", fmt::join(kModelExtensions, ", ")));
    std::string bytes = read_file(file);
    check_is_a_model(bytes);
    if (kind == ".obj") return read_obj(std::move(bytes), file);
    if (kind == ".ply") return read_ply(std::move(bytes), file);
    if (kind == ".stl") return read_stl(std::move(bytes));
    if (kind == ".3mf") return read_3mf(bytes, file);
    if (kind == ".gltf" || kind == ".glb") {
        if (std::optional<Model> model = read_gltf(std::move(bytes), file)) return std::move(*model);
    }
    std::string().swap(bytes);
    return read_converted(file, progress);
}

}  // namespace

Model import_model(const fs::path& file, const Progress& progress) {
    return with_file_in_errors(file, [&] {
        report(progress, "Reading", 0.0F);
        Model model = read_by_extension(file, progress);
        if (model.mesh.triangles.empty()) throw Error("the model has no faces");
        validate(model.mesh);
        return model;
    });
}

}  // namespace kerf
