// The OpenGL that the renderer draws with: version 3.3 on the desktop, and WebGL 2 in a browser. All that
// differs between the two is here.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

namespace kerf {

using GlFunctionFinder = void* (*)(const char* name);

#ifdef __EMSCRIPTEN__

inline constexpr const char* kGlslVersion = "#version 300 es";
inline constexpr const char* kGlslPrecision =
    "precision highp float; precision highp int;\n"
    "precision highp sampler2D; precision highp sampler3D; precision highp sampler2DShadow;\n";
/// WebGL blends between texels only up to half precision.
inline constexpr GLint kBlendedFloatFormat = GL_R16F;

inline bool load_opengl(GlFunctionFinder /*find*/) {
    return true;
}

/// WebGL's samplers have no bias.
inline void set_detail_bias(GLuint /*sampler*/, float /*bias*/) {}

#else

inline constexpr const char* kGlslVersion = "#version 330 core";
inline constexpr const char* kGlslPrecision = "";
inline constexpr GLint kBlendedFloatFormat = GL_R32F;

/// Returns whether the current context is new enough.
inline bool load_opengl(GlFunctionFinder find) {
    const auto find_function = [](void* finder, const char* name) {
        return reinterpret_cast<GLADapiproc>((*static_cast<GlFunctionFinder*>(finder))(name));
    };
    return gladLoadGLUserPtr(find_function, &find) >= GLAD_MAKE_VERSION(3, 3);
}

inline void set_detail_bias(GLuint sampler, float bias) {
    glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, bias);
}

#endif

}  // namespace kerf
