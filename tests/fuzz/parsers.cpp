// The entry points for libFuzzer.
#include <cstdint>
#include <cstdlib>

#include "fuzz/readers.hpp"
#include "io/import/mtl.hpp"
#include "io/import/readers.hpp"
#include "support/file_transaction.hpp"
#include "support/hash.hpp"

// The seeds for boards are made from the board that KERF_SEED_BOARD names, so they never fall behind the
// format.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
    const char* board = std::getenv("KERF_SEED_BOARD");
    if (board == nullptr) return 0;
    for (const std::string& seed : kerf::test::board_seeds(kerf::read_file(board)))
        kerf::save_file("corpus/" + kerf::hash_of_bytes(seed), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using kerf::test::attempt;
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    const kerf::fs::path file = "no-such-folder/model";
    attempt([&] { return kerf::read_obj(bytes, file); });
    attempt([&] { return kerf::parse_mtl(bytes); });
    attempt([&] { return kerf::read_stl(bytes); });
    attempt([&] { return kerf::read_ply(bytes, file); });
    attempt([&] { return kerf::read_gltf(bytes, file); });
    attempt([&] { return kerf::read_3mf(bytes, file); });
    kerf::test::fuzz_board_readers(bytes);
    return 0;
}
