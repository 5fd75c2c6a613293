// Makes a model of the objects that a 3MF file builds. Assimp's reader cannot serve: it ignores the unit, and
// finds no object that lies in a part of its own, as slicers save them.
#include <fmt/format.h>

#include <charconv>

#include "io/image_file.hpp"
#include "io/import/model_builder.hpp"
#include "io/import/readers.hpp"
#include "io/import/referenced_files.hpp"
#include "io/import/three_mf_package.hpp"
#include "library/geometry/index_map.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

double number_in(pugi::xml_node node, const char* name) {
    return finite_number(trimmed(node.attribute(name).value()));
}

Index index_in(pugi::xml_attribute attribute, std::size_t count) {
    const long long index = parse_integer(trimmed(attribute.value())).value_or(-1);
    if (index >= 0 && std::cmp_less(index, count)) return static_cast<Index>(index);
    throw Error(
        fmt::format("the index {} is out of range: there are {}", in_quotes(attribute.value()), count));
}

// A colour is #RRGGBB or #RRGGBBAA, in sRGB.
glm::u8vec4 color_in(std::string_view text) {
    glm::u8vec4 color(255);
    bool is_valid = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
    for (std::size_t at = 1; is_valid && at < text.size(); at += 2) {
        const char* end = text.data() + at + 2;
        is_valid = std::from_chars(end - 2, end, color[static_cast<int>(at / 2)], 16).ptr == end;
    }
    if (!is_valid) throw Error(in_quotes(text) + " is not a colour");
    return color;
}

// The twelve numbers are the images of x, y and z, and then the translation.
glm::dmat4 transform_in(pugi::xml_node node) {
    glm::dmat4 matrix(1.0);
    std::string_view text = trimmed(node.attribute("transform").value());
    for (int k = 0, count = text.empty() ? 0 : 12; k < count; ++k)
        matrix[k / 3][k % 3] = finite_number(take_word(text));
    return matrix;
}

struct PlacedObject {
    const ThreeMfPart* part = nullptr;
    pugi::xml_node object;
    glm::dmat4 matrix{1.0};
};

// Returns each place at which a mesh is built. A small file can nest its components into any number of
// copies, so they are counted as they are found.
std::vector<PlacedObject> find_built_meshes(ThreeMfPackage& package, std::set<std::string>& dropped) {
    constexpr std::size_t kMostObjects = 1'000'000;
    std::vector<PlacedObject> objects;
    const auto add_each = [&](pugi::xml_node list, const PlacedObject parent) {
        for (const pugi::xml_node item : list) {
            const std::string path = attribute_named(item, "path").value();
            const ThreeMfPart& part = path.empty() ? *parent.part : package.part(path);
            objects.push_back({&part, part.resource(item.attribute("objectid").value()),
                               parent.matrix * transform_in(item)});
        }
        if (objects.size() > kMostObjects)
            throw Error(
                fmt::format("its components form a cycle, or are past the limit of {}", kMostObjects));
    };
    const ThreeMfPart& root = package.root();
    add_each(child_named(root.model, "build"), {&root, {}});
    std::vector<PlacedObject> meshes;
    std::map<pugi::xml_node, double> sizes;
    double triangles = 0.0;
    for (std::size_t next = 0; next < objects.size(); ++next) {
        const PlacedObject placed = objects[next];
        const std::string_view type = placed.object.attribute("type").value();
        if (type == "other" || type.ends_with("support")) {
            dropped.insert("a slicer's supports and modifiers");
        } else if (const pugi::xml_node mesh = child_named(placed.object, "mesh"); !mesh.empty()) {
            const pugi::xml_node list = child_named(mesh, "triangles");
            if (!sizes.contains(mesh))
                sizes[mesh] = static_cast<double>(std::distance(list.begin(), list.end()));
            check_triangle_count(triangles += sizes[mesh]);
            meshes.push_back(placed);
        } else {
            add_each(child_named(placed.object, "components"), placed);
        }
    }
    return meshes;
}

// What one entry of a group of properties gives to a corner.
struct CornerLook {
    pugi::xml_node material;  // This is a `base`, a `texture2d`, or empty for the default material.
    glm::u8vec4 color{255};
    glm::vec2 uv{0.0F};
};

class ThreeMfReader {
public:
    ThreeMfReader(ThreeMfPackage& package, const fs::path& file, Model& model, std::set<std::string>& dropped)
        : package_(&package), model_(&model), dropped_(&dropped), textures_(file, model.warnings) {}

    void add(const PlacedObject& placed) {
        const pugi::xml_node mesh = child_named(placed.object, "mesh");
        const std::vector<glm::dvec3>& points = points_of(mesh);
        if (!child_named(mesh, "beamlattice").empty()) dropped_->insert("beam lattices");
        const bool is_mirrored = glm::determinant(placed.matrix) < 0.0;
        const Index first_vertex = count_of(positions_);
        IndexMap<2> vertices;
        for (const pugi::xml_node face : child_named(mesh, "triangles")) {
            const std::array<Index, 3> looks = looks_of(face, placed);
            Triangle triangle{{}, material_of(looks_[looks[0]].material)};
            for (std::size_t k = 0; const char* name : {"v1", "v2", "v3"}) {
                const Index point = index_in(face.attribute(name), points.size());
                triangle.corners[k] = first_vertex + vertices.intern({point, looks[k]});
                const CornerLook& look = looks_[looks[k]];
                if (triangle.corners[k++] < positions_.size()) continue;
                positions_.emplace_back(placed.matrix * glm::dvec4(points[point], 1.0));
                model_->mesh.vertices.push_back({.uv = look.uv, .color = look.color});
            }
            if (is_mirrored) std::swap(triangle.corners[1], triangle.corners[2]);
            model_->mesh.triangles.push_back(triangle);
            if (!face.attribute("paint_color").empty() ||
                !face.attribute("slic3rpe:mmu_segmentation").empty())
                dropped_->insert("the colours that were painted in a slicer");
        }
    }

    void finish() && {
        place_vertices([&](std::size_t v) { return positions_[v]; }, *model_);
    }

private:
    [[nodiscard]] const std::vector<glm::dvec3>& points_of(pugi::xml_node mesh) {
        const auto [entry, is_new] = points_.try_emplace(mesh);
        for (const pugi::xml_node vertex : is_new ? child_named(mesh, "vertices") : pugi::xml_node())
            entry->second.emplace_back(number_in(vertex, "x"), number_in(vertex, "y"),
                                       number_in(vertex, "z"));
        return entry->second;
    }

    // A triangle names an entry of a group for each corner, or one for all three, or else has its object's.
    [[nodiscard]] std::array<Index, 3> looks_of(pugi::xml_node face, const PlacedObject& placed) {
        const auto either = [](pugi::xml_attribute own, pugi::xml_attribute other) {
            return own.empty() ? other : own;
        };
        const pugi::xml_attribute id = either(face.attribute("pid"), placed.object.attribute("pid"));
        const pugi::xml_attribute first = either(face.attribute("p1"), placed.object.attribute("pindex"));
        if (id.empty() || first.empty()) return {};
        const auto [start, count] = group_of(*placed.part, id.value());
        if (count == 0) return {};
        return {start + index_in(first, count), start + index_in(either(face.attribute("p2"), first), count),
                start + index_in(either(face.attribute("p3"), first), count)};
    }

    // Returns where a group's entries start in `looks_`, and their number.
    [[nodiscard]] std::pair<Index, Index> group_of(const ThreeMfPart& part, std::string_view id) {
        const pugi::xml_node group = part.resource(id);
        if (const auto found = groups_.find(group); found != groups_.end()) return found->second;
        const Index start = count_of(looks_);
        for (const pugi::xml_node entry : group) {
            const std::string_view kind = local_name(entry.name());
            if (kind == "base") {
                looks_.push_back({entry});
            } else if (kind == "color") {
                looks_.push_back({{}, color_in(entry.attribute("color").value())});
            } else if (kind == "tex2coord") {
                looks_.push_back({part.resource(group.attribute("texid").value()),
                                  glm::u8vec4(255),
                                  {narrowed(number_in(entry, "u")), narrowed(number_in(entry, "v"))}});
            } else {
                dropped_->insert("the colours in " + in_quotes(local_name(group.name())));
            }
        }
        return groups_[group] = {start, count_of(looks_) - start};
    }

    [[nodiscard]] std::uint16_t material_of(pugi::xml_node source) {
        const auto [entry, is_new] = materials_.try_emplace(source);
        if (!is_new) return entry->second;
        Material material{kDefaultMaterialName};
        if (const std::string path = source.attribute("path").value(); !path.empty()) {
            material.name = title_of(fs::path(path).stem());
            material.texture.image =
                textures_.embedded(path, [&] { return decode_image(package_->bytes_of(path)); });
            material.texture.sampler = {wrap_in(source, "tilestyleu"), wrap_in(source, "tilestylev")};
        } else if (!source.empty()) {
            const glm::vec4 color =
                glm::vec4(color_in(source.attribute("displaycolor").as_string("#FFFFFF"))) / 255.0F;
            material = {printable(source.attribute("name").value()), to_linear(color)};
            // Some programs write an alpha of zero for every material, so that counts as none given.
            if (color.a > 0.0F && color.a < 1.0F) material.alpha_mode = AlphaMode::Blend;
            if (color.a > 0.0F) material.opacity = color.a;
        }
        return entry->second = add_material(std::move(material), model_->materials);
    }

    [[nodiscard]] static int wrap_in(pugi::xml_node texture, const char* name) {
        const std::string_view style = texture.attribute(name).as_string("wrap");
        return style == "wrap"     ? TextureSampler::kRepeat
               : style == "mirror" ? TextureSampler::kMirroredRepeat
                                   : TextureSampler::kClampToEdge;
    }

    ThreeMfPackage* package_;
    Model* model_;
    std::set<std::string>* dropped_;
    TextureLoader textures_;
    std::vector<glm::dvec3> positions_;
    std::vector<CornerLook> looks_{1};  // The first is for a corner that has no properties.
    std::map<pugi::xml_node, std::vector<glm::dvec3>> points_;
    std::map<pugi::xml_node, std::pair<Index, Index>> groups_;
    std::map<pugi::xml_node, std::uint16_t> materials_;
};

double metres_per_unit_of(const ThreeMfPart& root) {
    const std::string name = root.model.attribute("unit").as_string("millimeter");
    const auto unit = std::ranges::find(kLengthUnits, lower_case(name), &LengthUnit::name_in_3mf);
    if (unit == kLengthUnits.end()) throw Error(in_quotes(name) + " is no unit of the 3MF format");
    return unit->metres;
}

}  // namespace

Model read_3mf(std::string_view bytes, const fs::path& file) {
    ThreeMfPackage package(bytes);
    Model model;
    model.space.metres_per_unit = metres_per_unit_of(package.root());
    std::set<std::string> dropped;
    ThreeMfReader reader(package, file, model, dropped);
    for (const PlacedObject& placed : find_built_meshes(package, dropped)) reader.add(placed);
    std::move(reader).finish();
    warn_of_dropped(dropped, model);
    return model;
}

}  // namespace kerf
