// Writes models as OBJ with MTL, GLB, STL or PLY.
#pragma once

#include <map>

#include "io/export/glb.hpp"
#include "support/file_transaction.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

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
    void add_pieces(const fs::path& folder, std::string_view format, std::vector<Model> pieces,
                    FileTransaction& transaction, const Progress& progress = {});
    /// Writes one GLB with a node for each piece, named as piece_name() says.
    void add_pieces_as_nodes(const fs::path& file, std::vector<Model> pieces, FileTransaction& transaction,
                             const Progress& progress = {});

private:
    void add_glb(const fs::path& file, std::span<const GlbNode> nodes, FileTransaction& transaction);
    void add_obj(const fs::path& file, const Model& model, FileTransaction& transaction);
    [[nodiscard]] std::string_view encoded(const std::shared_ptr<const Image>& image, bool needs_alpha);
    void forget_unused_images();

    // An image is known by its owner, so a new one that gets an old one's address is not mistaken for it.
    template <class Value>
    using ImageMap = std::map<std::weak_ptr<const Image>, Value, std::owner_less<>>;

    ImageMap<std::array<std::string, 2>> encoded_;  // These are the PNGs without alpha and with it.
    ImageMap<std::string> file_names_;
};

/// Returns piece-000 and so on, with enough digits that the names sort.
[[nodiscard]] std::string piece_name(std::size_t piece, std::size_t count);
/// Returns DIR/piece-000.FORMAT and so on.
[[nodiscard]] fs::path piece_file(const fs::path& folder, std::size_t piece, std::size_t count,
                                  std::string_view format);

}  // namespace kerf
