#include "support/parse_number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "kerf/mesh.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

std::string_view without_plus(std::string_view word) {
    return word.substr(word.starts_with('+') ? 1 : 0);
}

// The standard from_chars would do, but libc++ has it for floating point only since version 20.
std::optional<double> parse_double(std::string_view word) {
    word = without_plus(word);
    double number = 0.0;
    const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), number);
    // A number that is out of range comes through as zero or infinity.
    if (error == std::errc::invalid_argument || end != word.data() + word.size()) return std::nullopt;
    return number;
}

}  // namespace

std::optional<long long> parse_integer(std::string_view word) {
    word = without_plus(word);
    long long number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return number;
}

std::optional<double> parse_number(std::string_view word) {
    if (const auto number = parse_double(word)) return number;
    if (word.ends_with(',')) word.remove_suffix(1);
    std::string pointed(word);
    std::ranges::replace(pointed, ',', '.');
    return parse_double(pointed);
}

double finite_number(std::string_view word) {
    const std::optional<double> number = parse_number(word);
    if (word.empty()) throw Error("a number is missing");
    if (!number || std::isnan(*number)) throw Error(in_quotes(word) + " is not a number");
    if (std::abs(*number) > 1e18) throw Error(in_quotes(word) + " is too large");
    return *number;
}

}  // namespace kerf
