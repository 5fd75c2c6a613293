// Writes 3MF: a zip archive with the objects as XML, and their textures.
#include <fmt/format.h>

#include <bit>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "io/export/writers.hpp"
#include "library/geometry/index_map.hpp"
#include "support/zip.hpp"

namespace kerf {
namespace {

constexpr const char* kContentTypes =
    R"(<?xml version="1.0" encoding="UTF-8"?><Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
    R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
    R"(<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>)"
    R"(<Default Extension="png" ContentType="image/png"/><Default Extension="jpg" ContentType="image/jpeg"/></Types>)";
constexpr const char* kModelPart = "3D/3dmodel.model";

// Lists parts of the archive, which are all of one kind. Their names are made here, so they need no escapes.
std::string relationships(std::span<const std::string> parts, const char* kind) {
    std::string text =
        R"(<?xml version="1.0" encoding="UTF-8"?><Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
    for (std::size_t k = 0; k < parts.size(); ++k) {
        text += fmt::format(
            R"(<Relationship Id="rel{}" Target="/{}" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/{}"/>)",
            k, parts[k], kind);
    }
    return text + "</Relationships>";
}

template <class Value>
void set_attribute(pugi::xml_node node, const char* name, const Value& value) {
    node.append_attribute(name) = fmt::format("{}", value).c_str();
}

glm::u8vec4 shown_color(const Material& material, const glm::u8vec4& of_vertex) {
    const glm::vec4 tint = glm::vec4(of_vertex) / 255.0F;
    return to_bytes({to_srgb(material.color * to_linear(tint)),
                     material.alpha_mode == AlphaMode::Blend ? material.opacity * tint.a : 1.0F});
}

std::string color_text(const glm::u8vec4& color) {
    return fmt::format("#{:02X}{:02X}{:02X}{:02X}", color.r, color.g, color.b, color.a);
}

class ThreeMfWriter {
public:
    ThreeMfWriter(const LengthUnit& unit, const ImageEncoder& encode) : encode_(&encode) {
        const pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
        set_attribute(declaration, "version", "1.0");
        set_attribute(declaration, "encoding", "UTF-8");
        pugi::xml_node model = document_.append_child("model");
        set_attribute(model, "unit", unit.name_in_3mf);
        set_attribute(model, "xmlns", "http://schemas.microsoft.com/3dmanufacturing/core/2015/02");
        set_attribute(model, "xmlns:m", "http://schemas.microsoft.com/3dmanufacturing/material/2015/02");
        resources_ = model.append_child("resources");
        build_ = model.append_child("build");
    }

    // The mesh's coordinates are multiplied by `scale`.
    void add(const std::string& name, const Model& model, double scale) {
        pugi::xml_node object = add_resource("object");
        set_attribute(object, "name", name);
        set_attribute(object, "type", "model");
        pugi::xml_node mesh = object.append_child("mesh");
        const std::vector<Index> points = add_points(model.mesh, scale, mesh.append_child("vertices"));
        pugi::xml_node triangles = mesh.append_child("triangles");
        for (const Submesh& submesh : submeshes(model.mesh)) {
            const auto [group, entries] = add_properties(model, submesh);
            // An object whose triangles have properties must name some for itself too.
            if (object.attribute("pid").empty()) {
                set_attribute(object, "pid", group);
                set_attribute(object, "pindex", 0);
            }
            for (std::size_t first = 0; first < submesh.indices.size(); first += 3) {
                const pugi::xml_node triangle = triangles.append_child("triangle");
                for (std::size_t k = first; const char* corner : {"v1", "v2", "v3"})
                    set_attribute(triangle, corner, points[submesh.indices[k++]]);
                set_attribute(triangle, "pid", group);
                set_attribute(triangle, "p1", entries[first]);
                if (entries[first] == entries[first + 1] && entries[first] == entries[first + 2]) continue;
                set_attribute(triangle, "p2", entries[first + 1]);
                set_attribute(triangle, "p3", entries[first + 2]);
            }
        }
        resources_.append_move(object);  // A resource must come after those that it uses.
        const pugi::xml_node item = build_.append_child("item");
        set_attribute(item, "objectid", object.attribute("id").value());
        if (const glm::dvec3 origin = scale * model.space.origin; model.space.is_shifted())
            set_attribute(item, "transform",
                          fmt::format("1 0 0 0 1 0 0 0 1 {} {} {}", origin.x, origin.y, origin.z));
    }

    [[nodiscard]] std::string finish() && {
        std::vector<std::string> pictures;
        pictures.reserve(entries_.size());
        for (const auto& [name, bytes] : entries_) pictures.push_back(name);
        if (!pictures.empty())
            entries_.emplace_back("3D/_rels/3dmodel.model.rels", relationships(pictures, "3dtexture"));
        std::ostringstream text;
        document_.save(text, "");
        entries_.emplace_back(kModelPart, std::move(text).str());
        entries_.insert(entries_.begin(),
                        {{"[Content_Types].xml", kContentTypes},
                         {"_rels/.rels", relationships(std::array<std::string, 1>{kModelPart}, "3dmodel")}});
        return write_zip(entries_);
    }

private:
    pugi::xml_node add_resource(const char* kind) {
        const pugi::xml_node resource = resources_.append_child(kind);
        set_attribute(resource, "id", ++resource_count_);
        return resource;
    }

    // A printer needs each point once, so that it can see that the mesh is closed. Returns each vertex's
    // point.
    [[nodiscard]] static std::vector<Index> add_points(const Mesh& mesh, double scale, pugi::xml_node list) {
        IndexMap<3> numbers;
        std::vector<Index> points;
        points.reserve(mesh.vertices.size());
        for (const Vertex& vertex : mesh.vertices) {
            const Index known = numbers.size();
            if (points.emplace_back(numbers.intern(position_key(vertex.position))) < known) continue;
            const pugi::xml_node point = list.append_child("vertex");
            for (int k = 0; const char* axis : {"x", "y", "z"})
                set_attribute(point, axis,
                              fmt::format("{:.9g}", scale * static_cast<double>(vertex.position[k++])));
        }
        return points;
    }

    [[nodiscard]] int texture_of(const Material& material) {
        const std::string_view bytes =
            (*encode_)(material.texture.image, material.alpha_mode != AlphaMode::Opaque);
        if (const auto found = textures_.find(bytes.data()); found != textures_.end()) return found->second;
        const pugi::xml_node texture = add_resource("m:texture2d");
        entries_.emplace_back(
            fmt::format("3D/Textures/texture-{}.{}", entries_.size(), is_jpeg(bytes) ? "jpg" : "png"), bytes);
        set_attribute(texture, "path", "/" + entries_.back().first);
        set_attribute(texture, "contenttype", is_jpeg(bytes) ? "image/jpeg" : "image/png");
        const auto style = [](int wrap) {
            return wrap == TextureSampler::kRepeat        ? "wrap"
                   : wrap == TextureSampler::kClampToEdge ? "clamp"
                                                          : "mirror";
        };
        set_attribute(texture, "tilestyleu", style(material.texture.sampler.wrap_s));
        set_attribute(texture, "tilestylev", style(material.texture.sampler.wrap_t));
        return textures_[bytes.data()] = resource_count_;
    }

    // Adds a group of UVs, of colours, or of one plain material. Returns its number, and each corner's entry
    // in it.
    [[nodiscard]] std::pair<int, std::vector<Index>> add_properties(const Model& model,
                                                                    const Submesh& submesh) {
        const Material& material = model.materials[submesh.material];
        const int texture = material.texture.image ? texture_of(material) : 0;
        const bool is_plain = texture == 0 && std::ranges::all_of(submesh.indices, [&](Index v) {
                                  return model.mesh.vertices[v].color == Vertex().color;
                              });
        pugi::xml_node group = add_resource(is_plain      ? "basematerials"
                                            : texture > 0 ? "m:texture2dgroup"
                                                          : "m:colorgroup");
        if (texture > 0) set_attribute(group, "texid", texture);
        IndexMap<2> numbers;
        std::vector<Index> entries;
        entries.reserve(submesh.indices.size());
        for (const Index v : submesh.indices) {
            const Vertex& vertex = model.mesh.vertices[v];
            const Index known = numbers.size();
            const std::array<Index, 2> key =
                texture > 0 ? std::bit_cast<std::array<Index, 2>>(std::array{vertex.uv.x, vertex.uv.y})
                            : std::array{std::bit_cast<Index>(bytes_of(vertex.color)), Index{0}};
            if (entries.emplace_back(numbers.intern(key)) < known) continue;
            const pugi::xml_node entry = group.append_child(is_plain      ? "base"
                                                            : texture > 0 ? "m:tex2coord"
                                                                          : "m:color");
            if (is_plain) set_attribute(entry, "name", material.name);
            if (texture > 0) {
                set_attribute(entry, "u", vertex.uv.x);
                set_attribute(entry, "v", vertex.uv.y);
            } else {
                set_attribute(entry, is_plain ? "displaycolor" : "color",
                              color_text(shown_color(material, vertex.color)));
            }
        }
        return {resource_count_, std::move(entries)};
    }

    const ImageEncoder* encode_;
    pugi::xml_document document_;
    pugi::xml_node resources_;
    pugi::xml_node build_;
    int resource_count_ = 0;
    std::map<const char*, int> textures_;  // The key is where an image's encoded bytes lie.
    std::vector<std::pair<std::string, std::string>> entries_;
};

}  // namespace

// Printers take a model without a unit to be in millimetres. A unit that 3MF does not know is converted to
// those.
std::string write_3mf(std::span<const ExportedModel> objects, const ImageEncoder& encode) {
    constexpr double kMillimetre = 1e-3;
    const double metres = objects.front().model.space.metres_per_unit.value_or(kMillimetre);
    const bool is_known = find_unit(metres) != nullptr;
    ThreeMfWriter writer(*find_unit(is_known ? metres : kMillimetre), encode);
    for (const ExportedModel& object : objects)
        writer.add(object.name, object.model, is_known ? 1.0 : metres / kMillimetre);
    return std::move(writer).finish();
}

}  // namespace kerf
