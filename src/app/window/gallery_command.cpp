// `kerf gallery`: makes one picture with a row for each model.
#include "app/window/commands.hpp"
#include "app/window/window.hpp"
#include "cli/command_output.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/image_file.hpp"
#include "render/draw_list/gallery.hpp"
#include "render/gl/renderer.hpp"

namespace kerf {
namespace {

struct GalleryArguments {
    std::string out;
    std::vector<std::string> models;
    ClipMoment moment;
    bool force = false;
};

void add_options(CLI::App& command, GalleryArguments& to) {
    command.add_option("MODEL", to.models, "By default every fruit");
    command.add_option("--out", to.out, "The picture")->type_name("PNG")->required();
    add_clip_options(command, to.moment);
    add_force(command, to.force);
}

void run(const GalleryArguments& arguments, const Assets& assets) {
    constexpr glm::ivec2 kCell(400, 250);
    const std::vector<std::string> names =
        arguments.models.empty() ? assets.names("fruit") : arguments.models;
    const Window window(kCell, Display::None);
    Renderer renderer(assets.data() / "shaders", true);
    Image sheet(4 * kCell.x, static_cast<int>(names.size()) * kCell.y);
    glm::ivec2 corner(0, sheet.height);
    CommandOutput output(arguments.force);
    for (const std::string& name : names) {
        output.progress()("Drawing",
                          static_cast<float>(&name - names.data()) / static_cast<float>(names.size()));
        corner = {0, corner.y - kCell.y};
        for (const DrawList& draw_list : gallery_row(load_model_asset(name, assets, {}, arguments.moment))) {
            do {
                renderer.draw(draw_list, kCell);
            } while (!renderer.settled());
            const Image cell = read_window(kCell);
            for (int y = 0; y < kCell.y; ++y) {
                for (int x = 0; x < kCell.x; ++x) sheet.at(corner.x + x, corner.y + y) = cell.at(x, y);
            }
            corner.x += kCell.x;
        }
    }

    output.files().add(arguments.out, encode_png(sheet));
    output.commit();
}

}  // namespace

Subcommand gallery_command() {
    return make_subcommand<GalleryArguments>("gallery", "Draw each fruit whole and cut three ways",
                                             add_options, run);
}

}  // namespace kerf
