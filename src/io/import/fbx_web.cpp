// Assimp would make the page's download much larger, so the formats that need it are left out there.
#include "io/import/readers.hpp"

namespace kerf {

Model read_with_assimp(const fs::path& /*file*/) {
    throw Error(
        "the web page does not read FBX or glTF 1.0. Export the model as GLB, or use Kerf for the desktop");
}

}  // namespace kerf
