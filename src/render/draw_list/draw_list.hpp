// A draw list says what to draw, as plain data. The scene, the lesson and the gallery each make one for the
// renderer.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "content/materials/model.hpp"
#include "library/bend/path.hpp"
#include "simulation/rail/path_patch.hpp"
#include "simulation/scene/body.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

/// The large matt surfaces fill most of the picture, so each has a cheap shader of its own.
enum class Ground { No, Board, Railway, Counter, Wall };

struct DrawItem {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Materials> materials;
    glm::mat4 model_to_world{1.0F};
    /// If there is a path, the mesh is in track space and the vertex shader bends it.
    std::shared_ptr<const Path> path{};
    glm::vec3 shift{0.0F};
    bool wire = false;
    /// Set this for an open mesh, whose back faces show. Sheets are always two-sided.
    bool two_sided = false;
    bool shows_cut_plane = false;  ///< The draw list's `cut_plane` is drawn on it as a line.
    Ground ground = Ground::No;
    bool may_simplify =
        false;  ///< A draft may draw it with fewer triangles, since that does not distort its UVs.
    float thickness = 1.0F;  ///< Light shines through flesh that is only a few millimetres thick.
    std::shared_ptr<const Channels> channels{};  ///< These belong to the mesh. They may be null.
    /// A merged mesh holds many pieces in the world's coordinates, and has the channel kModelPositionChannel.
    bool is_merged = false;
    /// A slice is bowed into a parabola. This plane is 0 in its middle and 1 at an end, and the middle moves
    /// by `bow`.
    glm::vec4 bow_plane{0.0F};
    glm::vec3 bow{0.0F};
    Looks looks{};
    bool is_cut = false;
    std::shared_ptr<const PathPatch> patch{};  ///< These rows take the place of some of the path's.

    bool operator==(const DrawItem&) const = default;
};

/// An ellipse in space, given by its centre and its half-axes.
struct Decal {
    glm::vec3 centre{0.0F};
    glm::vec3 across{0.0F};
    glm::vec3 along{0.0F};
    glm::vec4 color{
        1.0F};  ///< This holds an sRGB colour and its opacity, or for a pool the time at which it landed.

    bool operator==(const Decal&) const = default;
};

/// A line of a tool that things in the scene can hide, such as the track's curve or the ground grid.
struct Guide {
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};
    glm::vec4 color{1.0F};     ///< This holds an sRGB colour and its opacity.
    float width = 1.0F;        ///< This is in pixels of a picture that is 720 high.
    float when_hidden = 0.0F;  ///< Behind something, the opacity is multiplied by this.
    float at_end = 1.0F;       ///< The opacity fades to this fraction at `to`.

    bool operator==(const Guide&) const = default;
};

struct DrawList {
    Camera camera;
    std::vector<DrawItem> items;
    std::vector<Decal> shadows;  ///< These softly darken the ground that they lie on.
    std::vector<Decal> pools;    ///< These lie on the ground or the wall, and flow together where they touch.
    std::vector<Decal> drops;
    std::vector<Decal> sparks;
    std::vector<Guide> guides;
    glm::vec4 cut_plane{0.0F};           ///< This holds the plane's unit normal and its distance.
    glm::vec3 backdrop = rgb(0x141B20);  ///< The counter and the wall fade into this sRGB colour.
    std::uint64_t moment =
        0;  ///< While this changes, no time is spent on refining even a picture that stands still.
    float background_blur =
        0.0F;  ///< What is very far away is blurred over this fraction of the picture's height.
    /// Juice dries and flesh browns by this time, in seconds. It stops once nothing is left to change.
    float clock = 0.0F;

    bool operator==(const DrawList&) const = default;
};

[[nodiscard]] inline float seconds_at(std::uint64_t step) {
    return static_cast<float>(static_cast<double>(step) * kStepSeconds);
}

[[nodiscard]] DrawItem draw_item_of(const Shape& shape, const ModelAssetPtr& asset,
                                    const glm::dmat4& model_to_world);
/// A body that is playing a clip is shown in its present pose.
[[nodiscard]] DrawItem draw_item_of(const Body& body, const glm::dmat4& model_to_world);
[[nodiscard]] DrawItem draw_item_of(Model model);
/// Adds the body's bared seeds, if it has any.
void add_bared_seeds(const Body& body, const glm::dmat4& model_to_world, DrawList& draw_list);

}  // namespace kerf
