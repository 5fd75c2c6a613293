#include "library/repair/supply_attributes.hpp"

#include "library/repair/attributes.hpp"
#include "library/repair/redundant_faces.hpp"

namespace kerf {

void supply_attributes(Mesh& mesh, Channels& channels) {
    RepairMesh repair(std::move(mesh), std::move(channels));
    drop_empty_faces(repair);
    if (repair.mesh().triangles.empty()) throw Error("the mesh has no triangle with an area");
    find_missing_attributes(repair, true);
    ShapeData made = make_vertices(repair.mesh(), repair.channels(), repair.twins());
    mesh = std::move(made.mesh);
    channels = std::move(made.channels);
}

}  // namespace kerf
