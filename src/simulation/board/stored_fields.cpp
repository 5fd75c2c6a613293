#include "simulation/board/stored_fields.hpp"

#include "io/image_file.hpp"
#include "simulation/board/board_checks.hpp"

namespace kerf {

MeshArrays Stored<Mesh>::to_form(const Mesh& mesh) {
    MeshArrays form;
    for (const Vertex& vertex : mesh.vertices) {
        form.positions.push_back(vertex.position);
        form.normals.push_back(vertex.normal);
        form.uvs.push_back(vertex.uv);
        form.colors.push_back(vertex.color);
    }
    form.corners = index_array(mesh);
    for (const Triangle& triangle : mesh.triangles) form.materials.push_back(triangle.material);
    return form;
}

Mesh Stored<Mesh>::from_form(const MeshArrays& form) {
    const std::size_t count = form.positions.size();
    require_in_board(form.normals.size() == count && form.uvs.size() == count &&
                         form.colors.size() == count && form.corners.size() == 3 * form.materials.size(),
                     "the arrays of a mesh differ in length");
    Mesh mesh{std::vector<Vertex>(count), std::vector<Triangle>(form.materials.size())};
    for (std::size_t v = 0; v < count; ++v)
        mesh.vertices[v] = {form.positions[v], form.normals[v], form.uvs[v], form.colors[v]};
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t)
        mesh.triangles[t] = {{form.corners[3 * t], form.corners[3 * t + 1], form.corners[3 * t + 2]},
                             form.materials[t]};
    return mesh;
}

StoredImage Stored<Image>::to_form(const Image& image) {
    if (image.file.empty()) return {image.width, image.height, image.pixels};
    return {.file = {image.file.begin(), image.file.end()}};
}

Image Stored<Image>::from_form(StoredImage form) {
    if (!form.file.empty()) return decode_image({form.file.begin(), form.file.end()});
    Image image;
    image.width = form.width;
    image.height = form.height;
    image.pixels = std::move(form.pixels);
    return image;
}

WeightArrays Stored<std::vector<JointWeight>>::to_form(const std::vector<JointWeight>& weights) {
    WeightArrays form;
    for (const auto& [joint, weight] : weights) {
        form.joints.push_back(joint);
        form.weights.push_back(weight);
    }
    return form;
}

std::vector<JointWeight> Stored<std::vector<JointWeight>>::from_form(const WeightArrays& form) {
    require_in_board(form.joints.size() == form.weights.size(), "a skin lacks joints or weights");
    std::vector<JointWeight> weights(form.joints.size());
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = {form.joints[k], form.weights[k]};
    return weights;
}

Playback Stored<Playback>::from_form(const StoredPlayback& form) {
    if (form.rig) check_saved(*form.rig);
    return {form.rig, form.clip, form.time, form.speed};
}

}  // namespace kerf
