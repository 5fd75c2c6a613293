// What the fuzzer runs. Any input may be refused, but none may crash, hang or read out of bounds.
#pragma once

#include <string>
#include <vector>

#include "kerf/mesh.hpp"

namespace kerf::test {

/// Refusing the input with an Error is a good outcome.
void attempt(const auto& read) {
    try {
        static_cast<void>(read());
    } catch (const Error&) {
    }
}

void fuzz_board_readers(const std::string& bytes);
/// Returns a board of version 1 in each form that fuzz_board_readers() understands.
[[nodiscard]] std::vector<std::string> board_seeds(const std::string& file);

}  // namespace kerf::test
