// In a page the converter runs in a worker, which packaging/web/converter.js starts for each file that
// arrives.
#include "io/import/converter.hpp"
#include "support/page.hpp"

namespace kerf {

std::string run_converter(const fs::path& file, const Progress& /*progress*/) {
    if (std::optional<std::string> glb = ask_page("converted", file.string())) return std::move(*glb);
    throw Error(
        "the web page does not read glTF 1.0. Export the model as glTF 2.0, or use Kerf for the desktop");
}

bool is_converter_busy() {
    return ask_page("isConverting").has_value();
}

}  // namespace kerf
