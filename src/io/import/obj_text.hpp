// The syntax of OBJ. The text is cut into chunks of whole lines, which are parsed on all cores.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// A corner of a face names up to one of each of these.
inline constexpr std::array kObjIndexNames{"vertex", "UV", "normal"};

struct ObjFace {
    Index end = 0;   ///< The face's corners run from the end of the face before it up to here.
    Index line = 0;  ///< This counts from the chunk's first line.
};

/// What one chunk of the file holds.
struct ObjChunk {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec3> colors;  ///< This may be shorter than `positions`. A missing colour is negative.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    /// These are the corners' indices of positions, UVs and normals, which count from one in the whole file.
    /// Zero means that there is none. The last two lists are empty if they would hold only zeros.
    std::array<std::vector<int>, 3> corners;
    std::vector<ObjFace> faces;
    std::vector<std::pair<Index, std::string>>
        materials;                       ///< Each name holds from the face with this number on.
    std::vector<std::string> libraries;  ///< Each is what follows one `mtllib`.
    std::set<std::string> dropped;
    Index first_line = 1;
};

/// Throws Error with the line of the first fault. The indices are not checked against the lists.
[[nodiscard]] std::vector<ObjChunk> parse_obj(std::string_view text);

/// Returns the name that makes up the rest of a line. It may hold a '#', unless a space comes before that.
[[nodiscard]] std::string name_in(std::string_view line);

}  // namespace kerf
