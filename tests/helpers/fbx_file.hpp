// Builds small FBX files for tests, as text, without any of the code under test.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "helpers/temp_folder.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf::test {

class FbxFile {
public:
    static constexpr int kGeometry = 1;
    static constexpr int kMeshNode = 2;

    /// The file shows the mesh once, on a node named "body" that has these properties.
    explicit FbxFile(const Mesh& mesh, const std::string& properties = "") {
        std::vector<double> points;
        std::vector<double> corners;
        for (const Vertex& v : mesh.vertices)
            points.insert(points.end(), {v.position.x, v.position.y, v.position.z});
        for (const Triangle& t : mesh.triangles)
            corners.insert(corners.end(), {1.0 * t.corners[0], 1.0 * t.corners[1], -1.0 - t.corners[2]});
        const std::string slots =
            "MappingInformationType: \"AllSame\"\nReferenceInformationType: \"IndexToDirect\"\n";
        add("Geometry", "g", "Mesh",
            array("Vertices", points) + array("PolygonVertexIndex", corners) +
                record("LayerElementMaterial: 0", slots + array("Materials", {0})) +
                record("Layer: 0",
                       record("LayerElement:", "Type: \"LayerElementMaterial\"\nTypedIndex: 0\n")));
        link(kGeometry, node("body", 0, properties));
    }

    std::string settings;

    [[nodiscard]] static std::string record(const std::string& head, const std::string& body) {
        return head + " {\n" + body + "}\n";
    }

    [[nodiscard]] static std::string array(const std::string& name, const std::vector<double>& values) {
        return record(fmt::format("{}: *{}", name, values.size()),
                      fmt::format("a: {}\n", fmt::join(values, ",")));
    }

    [[nodiscard]] static std::string property(const std::string& name, const glm::dvec3& value) {
        return fmt::format("P: \"{}\", \"Vector3D\", \"\", \"A\",{},{},{}\n", name, value.x, value.y,
                           value.z);
    }

    [[nodiscard]] static std::string property(const std::string& name, double value) {
        return fmt::format("P: \"{}\", \"double\", \"\", \"\",{}\n", name, value);
    }

    /// Returns the new object's number.
    int add(const std::string& kind, const std::string& name, const std::string& type,
            const std::string& body) {
        objects_ += record(fmt::format(R"({0}: {1}, "{2}::{3}", "{4}")", kind, ++count_,
                                       kind == "AnimationStack" ? "AnimStack" : kind, name, type),
                           body);
        return count_;
    }

    void link(int child, int parent, const std::string& as = "") {
        links_ += as.empty() ? fmt::format("C: \"OO\",{},{}\n", child, parent)
                             : fmt::format("C: \"OP\",{},{}, \"{}\"\n", child, parent, as);
    }

    int node(const std::string& name, int parent, const std::string& properties = "") {
        link(add("Model", name, "LimbNode", "Version: 232\n" + record("Properties70:", properties)), parent);
        return count_;
    }

    /// Makes some vertices follow a node, which was at `bound_at` when the skin was bound.
    void bind(int bone, const std::vector<double>& vertices, const glm::dvec3& bound_at) {
        if (skin_ == 0) link(skin_ = add("Deformer", "s", "Skin", ""), kGeometry);
        const auto moved = [](const glm::dvec3& by) {
            return std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, by.x, by.y, by.z, 1};
        };
        link(add("Deformer", "c", "Cluster",
                 array("Indexes", vertices) + array("Weights", std::vector(vertices.size(), 1.0)) +
                     array("Transform", moved(-bound_at)) + array("TransformLink", moved(bound_at))),
             skin_);
        link(bone, count_);
    }

    /// Adds a clip of one second, in which one number of a property runs from zero to `end`.
    void clip(const std::string& name, int target, const std::string& moved, const std::string& part,
              double end) {
        const int stack = add("AnimationStack", name, "", "");
        const int layer = add("AnimationLayer", "l", "", "");
        const int curves = add("AnimationCurveNode", "n", "", "");
        link(layer, stack);
        link(curves, layer);
        link(curves, target, moved);
        link(add("AnimationCurve", "c", "",
                 array("KeyTime", {0, 46186158000}) + array("KeyValueFloat", {0, end})),
             curves, "d|" + part);
    }

    [[nodiscard]] std::string text() const {
        return "; FBX 7.4.0 project file\n" +
               record("FBXHeaderExtension:", "FBXHeaderVersion: 1003\nFBXVersion: 7400\n") +
               record("GlobalSettings:", "Version: 1000\n" + record("Properties70:", settings)) +
               record("Objects:", objects_) + record("Connections:", links_);
    }

private:
    std::string objects_;
    std::string links_;
    int count_ = 0;
    int skin_ = 0;
};

}  // namespace kerf::test
