// Makes the text of an OBJ or MTL file safe for tinyobjloader, which takes whatever it does not understand
// for zero and says nothing.
#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace kerf {

/// What tinyobjloader's callbacks do not report.
struct ObjSurvey {
    std::vector<std::string> libraries;     ///< Each is what follows one `mtllib`.
    std::vector<glm::vec3> colors;          ///< If any vertex has a colour, there is one for each vertex.
    std::vector<std::uint32_t> face_lines;  ///< Each face stands on this line of the file.
};

/// Checks the numbers and the limits, and throws Error with the line of a fault. Decimal commas, continued
/// lines, comments and unusual spaces are overwritten in place with their plain forms.
[[nodiscard]] ObjSurvey tidy_obj(std::string& text);

/// Returns the statements that Kerf uses, each in its plainest form. Throws Error with the line of a fault.
[[nodiscard]] std::string tidy_mtl(std::string_view text);

/// Returns the name that makes up the rest of a line. It may hold a '#', unless a space comes before that.
[[nodiscard]] std::string name_in(std::string_view line);

}  // namespace kerf
