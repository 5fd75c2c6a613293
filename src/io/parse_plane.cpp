#include "io/parse_plane.hpp"

#include <cmath>
#include "library/geometry/plane.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {

std::vector<double> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    while (!text.empty()) {
        numbers.push_back(parse_number(trimmed(take_until(text, separator))).value_or(std::nan("")));
        if (!std::isfinite(numbers.back())) return {};
    }
    return numbers;
}

Plane parse_plane(std::string_view text) {
    const std::vector<double> n = parse_numbers(text, ',');
    if (n.size() != 4) throw Error("expected four numbers NX,NY,NZ,D, not " + in_quotes(text));
    const Plane plane{{n[0], n[1], n[2]}, n[3]};
    static_cast<void>(normalized(plane));
    return plane;
}

}  // namespace kerf
