// `kerf gallery`: makes one picture with a row for each model.
#include "app/window/commands.hpp"
#include "app/window/window.hpp"
#include "cli/command_output.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/image_file.hpp"
#include "render/draw_list/gallery.hpp"
#include "render/draw_list/kitchen_items.hpp"
#include "render/gl/renderer.hpp"

namespace kerf {
namespace {

struct GalleryArguments {
    std::string out;
    std::vector<std::string> models;
    ClipMoment moment;
    glm::ivec2 cell{400, 250};
    bool force = false;
};

void add_options(CLI::App& command, GalleryArguments& to) {
    command.add_option("MODEL", to.models, "By default every fruit");
    command.add_option("--out", to.out, "The picture")->type_name("PNG")->required();
    add_clip_options(command, to.moment);
    add_size(command, to.cell);
    add_force(command, to.force);
}

void run(const GalleryArguments& arguments, const Assets& assets) {
    const glm::ivec2 size = arguments.cell;
    const std::vector<std::string> names =
        arguments.models.empty() ? assets.names("fruit") : arguments.models;
    require_memory_for(size, 4.0 * size.x * size.y * static_cast<double>(names.size()));
    const Window window(size, Display::None);
    Renderer renderer(assets.data() / "shaders", true);
    const KitchenItems kitchen;
    Image sheet(4 * size.x, static_cast<int>(names.size()) * size.y);
    glm::ivec2 corner(0, sheet.height);
    CommandOutput output(arguments.force);
    for (const std::string& name : names) {
        output.progress()("Drawing",
                          static_cast<float>(&name - names.data()) / static_cast<float>(names.size()));
        corner = {0, corner.y - size.y};
        for (DrawList& draw_list : gallery_row(load_model_asset(name, assets, {}, arguments.moment))) {
            kitchen.add_counter(draw_list);
            do {
                renderer.draw(draw_list, size, Destination::Picture);
            } while (!renderer.settled());
            const Image cell = renderer.picture();
            for (int y = 0; y < size.y; ++y) {
                for (int x = 0; x < size.x; ++x) sheet.at(corner.x + x, corner.y + y) = cell.at(x, y);
            }
            corner.x += size.x;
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
