// Compiles shaders/noise.glsl and solid_texture.glsl as C++. The functions that they call are written here
// without branches or calls into the C library, so that the compiler can run a loop over many points in
// vector registers.
#pragma once

#include <glm/glm.hpp>
#include <numbers>

#include "content/materials/solid_texture.hpp"

namespace kerf {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces): GLSL cannot mark its functions as inline.
namespace shader {

using glm::clamp, glm::dot, glm::length, glm::max, glm::min, glm::mix, glm::normalize, glm::smoothstep;
using glm::ivec3, glm::uint, glm::vec2, glm::vec3, glm::vec4;
using std::abs, std::floor, std::sqrt;
using enum Pattern;

constexpr float kPi = std::numbers::pi_v<float>;

inline vec3 floor(const vec3& v) {
    return {floor(v.x), floor(v.y), floor(v.z)};
}

inline float fract(float x) {
    return x - floor(x);
}

inline float mod(float x, float y) {
    return x - y * floor(x / y);
}

inline float step(float edge, float x) {
    return x < edge ? 0.0F : 1.0F;
}

// The angle is folded into the quarter turns on each side of zero, where Taylor's series errs by under 4e-6.
inline float sin(float angle) {
    const float x = kPi * (abs(2.0F * fract(angle / (2.0F * kPi) - 0.25F) - 1.0F) - 0.5F);
    const float x2 = x * x;
    return x * (1.0F + x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880)))));
}

inline float cos(float angle) {
    return sin(angle + kPi / 2.0F);
}

// This is formula 4.4.47 of Abramowitz and Stegun, which errs by about 1e-5, mirrored into each octant.
inline float atan(float y, float x) {
    const float t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30F);
    const float t2 = t * t;
    const float octant =
        t * (0.9998660F + t2 * (-0.3302995F + t2 * (0.1801410F + t2 * (-0.0851330F + t2 * 0.0208351F))));
    const float quadrant = abs(y) > abs(x) ? kPi / 2.0F - octant : octant;
    return std::copysign(x < 0.0F ? kPi - quadrant : quadrant, y);
}

// GLSL builds a struct with round brackets, which not every C++20 compiler allows.
#define SamplePoint(...) (SamplePoint{__VA_ARGS__})
#include "noise.glsl"
#include "solid_texture.glsl"
#undef SamplePoint

}  // namespace shader
}  // namespace
}  // namespace kerf
