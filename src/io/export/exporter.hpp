// Writes models as OBJ with MTL, GLB, STL, PLY or 3MF.
#pragma once

#include <map>

#include "io/export/writers.hpp"
#include "support/file_transaction.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

inline constexpr std::array kExportFormats{"obj", "glb", "stl", "ply", "3mf"};

[[nodiscard]] bool is_export_format(const fs::path& file);
/// Throws Error unless the file's name ends in a format that can be written.
void check_export_format(const fs::path& file);

/// Writes models into one folder, where they share their texture files. Solid interiors are baked into
/// textures.
class Exporter {
public:
    /// The format follows from the file's name.
    void add(const fs::path& file, Model model, FileTransaction& transaction);
    /// Writes a file for each piece, named as piece_file() says.
    void add_pieces(const fs::path& folder, std::string_view format, std::vector<ExportedModel> pieces,
                    FileTransaction& transaction, const Progress& progress = {});
    /// Writes one GLB or 3MF with a node for each piece, named as piece_name() says.
    void add_pieces_as_nodes(const fs::path& file, std::vector<ExportedModel> pieces,
                             FileTransaction& transaction, const Progress& progress = {});

    /// Tells what the files that have been written could not hold.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    /// Only GLB and 3MF hold more than one model.
    void add_file(const fs::path& file, std::span<ExportedModel> models, FileTransaction& transaction);
    void add_obj(const fs::path& file, const Model& model, FileTransaction& transaction);
    [[nodiscard]] std::string_view encoded(const std::shared_ptr<const Image>& image, bool needs_alpha);
    void forget_unused_images();

    // An image is known by its owner, so a new one that gets an old one's address is not mistaken for it.
    template <class Value>
    using ImageMap = std::map<std::weak_ptr<const Image>, Value, std::owner_less<>>;

    ImageMap<std::array<std::string, 2>> encoded_;  // These are the PNGs without alpha and with it.
    ImageMap<std::string> file_names_;
    std::set<std::string> dropped_;
    double rounding_error_ = 0.0;
};

/// Returns piece-000 and so on, with enough digits that the names sort.
[[nodiscard]] std::string piece_name(std::size_t piece, std::size_t count);
/// Returns DIR/piece-000.FORMAT and so on.
[[nodiscard]] fs::path piece_file(const fs::path& folder, std::size_t piece, std::size_t count,
                                  std::string_view format);

}  // namespace kerf
