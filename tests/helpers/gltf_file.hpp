// Builds small glTF files for tests, as plain JSON, without any of the code under test.
#pragma once

#include "helpers/temp_folder.hpp"
#include "io/image_file.hpp"
#include "library/geometry/mesh_utils.hpp"
#include "support/bytes.hpp"

namespace kerf::test {

class GltfFile {
public:
    /// The file shows the mesh once, with its normals and UVs. Tests change it through `json`.
    explicit GltfFile(const Mesh& mesh) : mesh_(mesh) {
        attribute("POSITION", [](const Vertex& v) { return v.position; });
        attribute("NORMAL", [](const Vertex& v) { return v.normal; });
        attribute("TEXCOORD_0", [](const Vertex& v) { return glm::vec2(v.uv.x, 1.0F - v.uv.y); });
        const Box box = bounds_of(mesh);
        json["accessors"][0].update(
            {{"min", {box.low.x, box.low.y, box.low.z}}, {"max", {box.high.x, box.high.y, box.high.z}}});
        primitive()["indices"] = add(index_array(mesh), "SCALAR", 1, kUnsignedInt);
    }

    static constexpr int kUnsignedByte = 5121;
    static constexpr int kUnsignedInt = 5125;
    static constexpr int kFloat = 5126;

    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                                "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{}]}]})");

    [[nodiscard]] Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    [[nodiscard]] Json& material() {
        primitive()["material"] = 0;
        return json["materials"][0];
    }

    /// Returns the new accessor. Each of its elements has `width` numbers.
    template <class Number = float>
    std::size_t add(const std::vector<Number>& numbers, const char* type, std::size_t width,
                    int component = kFloat) {
        std::string bytes;
        for (const Number number : numbers) append_bytes(bytes, number);
        return append("accessors", {{"bufferView", add_view(bytes)},
                                    {"componentType", component},
                                    {"count", numbers.size() / width},
                                    {"type", type}});
    }

    /// Returns an accessor with a glm vector for each vertex.
    template <class Get>
    std::size_t per_vertex(const Get& get) {
        using Vec = decltype(get(Vertex()));
        std::vector<typename Vec::value_type> numbers;
        for (const Vertex& vertex : mesh_.vertices) {
            for (int k = 0; k < Vec::length(); ++k) numbers.push_back(get(vertex)[k]);
        }
        return add(numbers, ("VEC" + std::to_string(Vec::length())).c_str(), Vec::length(),
                   sizeof numbers[0] == 1 ? kUnsignedByte : kFloat);
    }

    template <class Get>
    void attribute(const char* name, const Get& get) {
        primitive()["attributes"][name] = per_vertex(get);
    }

    /// Returns a reference to a new texture, which is one row of pixels.
    [[nodiscard]] Json texture(const std::vector<glm::u8vec4>& pixels) {
        Image image(static_cast<int>(pixels.size()), 1);
        image.pixels = pixels;
        const std::size_t source =
            append("images", {{"bufferView", add_view(encode_png(image, true))}, {"mimeType", "image/png"}});
        return {{"index", append("textures", {{"source", source}})}};
    }

    /// Adds a clip that moves one property of one node.
    void clip(const char* name, int node, const char* path, const std::vector<float>& times,
              std::size_t values, const char* blend = "LINEAR") {
        const std::size_t input = add(times, "SCALAR", 1);
        json["accessors"][input].update({{"min", {times.front()}}, {"max", {times.back()}}});
        append("animations",
               {{"name", name},
                {"samplers", {{{"input", input}, {"output", values}, {"interpolation", blend}}}},
                {"channels", {{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}}}}});
    }

    fs::path save(const TempFolder& temp) {
        temp.put("in.bin", buffer_);
        json["buffers"][0] = {{"uri", "in.bin"}, {"byteLength", buffer_.size()}};
        return temp.put("in.gltf", json.dump());
    }

private:
    std::size_t append(const char* list, const Json& entry) {
        json[list].push_back(entry);
        return json[list].size() - 1;
    }

    std::size_t add_view(const std::string& bytes) {
        const std::size_t offset = buffer_.size();
        buffer_ += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
        return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    Mesh mesh_;
    std::string buffer_;
};

}  // namespace kerf::test
