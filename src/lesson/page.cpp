#include "lesson/page.hpp"

namespace kerf {

Mesh unpainted(Mesh mesh) {
    for (Vertex& vertex : mesh.vertices) vertex.color = Vertex{}.color;
    for (Triangle& triangle : mesh.triangles) triangle.material = 0;
    return mesh;
}

DrawItem plain_item(Mesh mesh, const std::vector<glm::vec4>& colors, const glm::dmat4& model_to_world) {
    Model model{std::move(mesh), {}, {}};
    for (const glm::vec4& color : colors)
        model.materials.skin.push_back({"", 0.8F * to_linear(color), {}, 0.1F});
    DrawItem item = draw_item_of(std::move(model));
    item.model_to_world = model_to_world;
    item.wire = true;
    return item;
}

}  // namespace kerf
