// What lies behind the C interface's handles, and the guard that keeps exceptions from crossing it.
#pragma once

#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <new>
#include <string>

#include "kerf/carve.hpp"
#include "kerf/convex.hpp"
#include "kerf/kerf.h"
#include "library/c_api/source_mesh.hpp"

struct kerf_shape {
    std::optional<kerf::Shape> repaired;
    std::shared_ptr<const kerf::SourceMesh> source{};  ///< This is null only for a ready tool and its pieces.
    glm::dvec3 origin{0.0};                            ///< The meshes are relative to this point.
    bool is_clockwise = false;
    std::string repairs{};

    [[nodiscard]] const kerf::Shape& shape() const {
        if (!repaired) throw kerf::Error("the shape has not been repaired");
        return *repaired;
    }
    [[nodiscard]] const kerf::Mesh& mesh() const { return repaired ? repaired->mesh() : source->mesh(); }
    [[nodiscard]] const kerf::Channels& channels() const {
        return repaired ? repaired->channels() : source->channels();
    }
    /// Returns a handle to a shape that was made from this one.
    [[nodiscard]] kerf_shape with(kerf::Shape made) const {
        return {std::move(made), source, origin, is_clockwise};
    }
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
    std::vector<std::vector<glm::dvec3>>
        exact_points{};  ///< There is a list for each outline, or for each hull.
    std::vector<kerf::Submesh> submeshes{};
    std::string bytes{};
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

[[nodiscard]] inline glm::dvec3 required_point(const double* point, const char* name) {
    return {required(point, name), point[1], point[2]};
}

/// Null stands for the identity.
[[nodiscard]] inline glm::dmat4 matrix_at(const double* numbers) {
    return numbers != nullptr ? glm::make_mat4(numbers) : glm::dmat4(1.0);
}

/// Returns a matrix that does the same between coordinates that are relative to two origins.
[[nodiscard]] inline glm::dmat4 between_origins(const glm::dmat4& matrix, const glm::dvec3& from,
                                                const glm::dvec3& to) {
    return glm::translate(glm::dmat4(1.0), -to) * glm::translate(matrix, from);
}

/// Returns the stroke relative to an origin.
[[nodiscard]] Stroke stroke_of(const kerf_stroke* stroke, const glm::dvec3& origin);

/// Returns the points in the caller's coordinates.
[[nodiscard]] inline std::vector<glm::dvec3> exact_points(std::span<const glm::vec3> points,
                                                          const glm::dvec3& origin) {
    std::vector<glm::dvec3> exact(points.begin(), points.end());
    for (glm::dvec3& point : exact) point += origin;
    return exact;
}

/// Returns the origin for a model with these points.
[[nodiscard]] inline glm::dvec3 origin_near(std::span<const glm::dvec3> points) {
    BoxOf<glm::dvec3> bounds;
    for (const glm::dvec3& point : points) bounds.add(point);
    return origin_for(bounds);
}

/// Gives the caller a new handle to what `make` returns, or null if that fails.
template <class Handle, class Make>
kerf_status make_handle(Handle** out, kerf_error* error, const Make& make) noexcept {
    return guarded(error, [&] {
        required(out, "the place for the new object") = nullptr;
        *out = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): guarded() catches it.
    });
}

}  // namespace kerf
