// The converter's entry point in a browser, which packaging/web/converter_worker.js calls.
#include <fstream>

#include "convert/convert.hpp"

/// Writes the GLB to the file `result` and returns true, or else writes the cause there.
extern "C" bool kerf_convert(const char* model, const char* result) {
    std::ofstream stream(result, std::ios::binary);
    try {
        stream << kerf::convert_to_glb(model);
        return true;
    } catch (const std::exception& error) {
        stream << error.what();
        return false;
    }
}
