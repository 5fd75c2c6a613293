// What lies behind the C interface's handles, and the guard that keeps exceptions from crossing it.
#pragma once

#include <cstdio>
#include <new>
#include <string>

#include "kerf/carve.hpp"
#include "kerf/convex.hpp"
#include "kerf/kerf.h"

struct kerf_shape {
    kerf::Shape shape;
    bool is_clockwise = false;
    std::string repairs{};
};

struct kerf_result {
    struct Piece {
        kerf_shape handle;
        kerf_side side = KERF_BOTH_SIDES;
        std::size_t site = 0;
    };

    kerf_outcome outcome = KERF_CUT;
    kerf_side side = KERF_BOTH_SIDES;
    std::vector<Piece> pieces{};
    std::vector<kerf::Outline> outlines{};
    std::vector<kerf::ConvexPart> hulls{};
};

namespace kerf {

/// Runs `work`, and turns whatever it throws into a status and a message.
template <class Work>
kerf_status guarded(kerf_error* error, const Work& work) noexcept {
    const auto report = [error](kerf_status status, const char* message) {
        if (error != nullptr) std::snprintf(error->message, sizeof error->message, "%s", message);
        return status;
    };
    try {
        work();
        return report(KERF_OK, "");
    } catch (const Error& failure) {
        return report(KERF_INVALID_INPUT, failure.what());
    } catch (const std::bad_alloc&) {
        return report(KERF_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& failure) {
        return report(KERF_INTERNAL_ERROR, failure.what());
    }
}

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) throw Error(std::string(name) + " is null");
    return *pointer;
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, std::size_t index) {
    if (index >= items.size())
        throw Error("index " + std::to_string(index) + " is out of range for " +
                    std::to_string(items.size()));
    return items[index];
}

[[nodiscard]] Stroke stroke_of(const kerf_stroke* stroke);

/// Gives the caller a new handle to what `make` returns, or null if that fails.
template <class Handle, class Make>
kerf_status make_handle(Handle** out, kerf_error* error, const Make& make) noexcept {
    return guarded(error, [&] {
        required(out, "the place for the new object") = nullptr;
        *out = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): guarded() catches it.
    });
}

}  // namespace kerf
