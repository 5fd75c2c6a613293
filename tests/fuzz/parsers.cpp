// The entry point for libFuzzer. Any input may be refused, but none may crash, hang or read out of bounds.
#include <cstdint>

#include "io/import/obj_text.hpp"
#include "io/import/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    const kerf::fs::path file = "no-such-folder/model";
    const auto attempt = [](const auto& read) {
        try {
            static_cast<void>(read());
        } catch (const kerf::Error&) {
        }
    };
    attempt([&] { return kerf::read_obj(bytes, file); });
    attempt([&] { return kerf::tidy_mtl(bytes); });
    attempt([&] { return kerf::read_stl(bytes); });
    attempt([&] { return kerf::read_ply(bytes, file); });
    attempt([&] { return kerf::read_gltf(bytes, file); });
    return 0;
}
