#include "convert/collada_text.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "io/import/model_builder.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

// The parsed tree of a COLLADA file takes far longer to build than its faces take to count.
void check_collada_size(std::string_view text) {
    double faces = 0.0;
    for (const std::string_view tag : {"<triangles ", "<polylist ", "<polygons "}) {
        for (std::size_t at = 0; (at = text.find(tag, at)) != std::string_view::npos; ++at) {
            std::string_view rest = text.substr(at, 256);
            rest = take_until(rest, '>');
            rest.remove_prefix(std::min(rest.find(" count=\""), rest.size()));
            static_cast<void>(take_until(rest, '"'));
            check_triangle_count(faces += parse_number(take_until(rest, '"')).value_or(0.0));
        }
    }
}

// Calls `visit` for each element below a node, in the order of the file.
template <class Visit>
void for_each_element(pugi::xml_node root, const Visit& visit) {
    static_cast<void>(root.find_node([&](pugi::xml_node node) {
        if (node.type() == pugi::node_element) visit(node, std::string_view(node.name()));
        return false;
    }));
}

class ColladaTidier {
public:
    ColladaTidier(pugi::xml_node root, Conversion& conversion) : conversion_(&conversion) {
        for_each_element(root, [&](pugi::xml_node element, std::string_view kind) {
            // Assimp takes a joint for the first node with such an id or such a name, so only ids are left.
            if (kind == "node" && element.attribute("id").empty())
                element.append_attribute("id") =
                    fmt::format("{}-{}", element.attribute("name").as_string("node"), by_id_.size()).c_str();
            if (kind == "node") element.remove_attribute("name");
            if (!element.attribute("id").empty())
                by_id_.emplace(std::string("#") + element.attribute("id").value(), element);
            if (kind == "instance_controller") instances_.push_back(element);
            if (kind == "morph") morphs_.push_back(element);
        });
    }

    void tidy() {
        for (const pugi::xml_node instance : instances_) {
            const pugi::xml_node controller = find(instance.attribute("url").value());
            if (const pugi::xml_node skin = controller.child("skin"); !skin.empty()) {
                skip_morph(skin.attribute("source"));
                name_joints_by_id(skin, instance);
                note_bind_shape(skin, instance.parent());
            } else if (skip_morph(instance.attribute("url"))) {
                pugi::xml_node(instance).set_name("instance_geometry");
            }
        }
        for (const pugi::xml_node morph : morphs_) {
            conversion_->dropped.insert("the blend shapes of a COLLADA file");
            morph.parent().parent().remove_child(morph.parent());
        }
    }

private:
    [[nodiscard]] pugi::xml_node find(const std::string& url) const {
        const auto found = by_id_.find(url);
        return found == by_id_.end() ? pugi::xml_node() : found->second;
    }

    // If a reference leads to a controller that morphs, it is made to lead to the plain geometry.
    bool skip_morph(pugi::xml_attribute url) const {
        const pugi::xml_node morph = find(url.value()).child("morph");
        return !morph.empty() && url.set_value(morph.attribute("source").value());
    }

    // A joint's name is its `sid`, which need be unique only within the skeleton that the instance names.
    void name_joints_by_id(pugi::xml_node skin, pugi::xml_node instance) {
        if (!renamed_.insert(skin).second) {
            conversion_->dropped.insert("the skeletons of further copies of a skinned mesh");
            return;
        }
        std::map<std::string, std::string, std::less<>> ids;
        const auto note = [&](pugi::xml_node element, std::string_view kind) {
            if (kind == "node")
                ids.emplace(element.attribute("sid").value(), element.attribute("id").value());
        };
        for (const pugi::xml_node skeleton : instance.children("skeleton")) {
            const pugi::xml_node root = find(skeleton.child_value());
            note(root, root.name());
            for_each_element(root, note);
        }
        const pugi::xml_node input =
            skin.child("joints").find_child_by_attribute("input", "semantic", "JOINT");
        const pugi::xml_node names = find(input.attribute("source").value()).child("Name_array");
        std::string renamed;
        std::string_view text = names.child_value();
        for (std::string_view name = take_word(text); !name.empty(); name = take_word(text)) {
            const auto id = ids.find(name);
            renamed += (renamed.empty() ? "" : " ") + (id == ids.end() ? std::string(name) : id->second);
        }
        names.text() = renamed.c_str();
    }

    void note_bind_shape(pugi::xml_node skin, pugi::xml_node node) const {
        glm::dmat4 matrix(1.0);
        std::string_view text = skin.child_value("bind_shape_matrix");
        for (int k = 0; k < 16 && !text.empty(); ++k) matrix[k % 4][k / 4] = finite_number(take_word(text));
        conversion_->bind_shapes[node.attribute("id").value()] = matrix;
    }

    Conversion* conversion_;
    std::map<std::string, pugi::xml_node> by_id_;  // Each id has the '#' with which a reference starts.
    std::vector<pugi::xml_node> instances_;
    std::vector<pugi::xml_node> morphs_;
    std::set<pugi::xml_node> renamed_;
};

}  // namespace

std::string tidy_collada(std::string text, Conversion& conversion) {
    check_collada_size(text);
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer_inplace(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result)
        throw Error(fmt::format("this is no valid XML at byte {}: {}", result.offset,
                                lower_case(result.description())));
    ColladaTidier(document, conversion).tidy();
    std::ostringstream stream;
    document.save(stream, "", pugi::format_raw);
    return std::move(stream).str();
}

}  // namespace kerf
