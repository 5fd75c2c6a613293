#include "io/import/three_mf_package.hpp"

#include <fmt/format.h>

#include "io/import/model_builder.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "support/zip.hpp"

namespace kerf {
namespace {

void parse_xml(std::string& text, const std::string& path, pugi::xml_document& document) {
    const pugi::xml_parse_result result = document.load_buffer_inplace(text.data(), text.size());
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result)
        throw Error(fmt::format("{} is no valid XML at byte {}: {}", path_in_quotes(path), result.offset,
                                lower_case(result.description())));
}

}  // namespace

std::string_view local_name(const char* name) {
    const std::string_view whole = name;
    return whole.substr(whole.find(':') + 1);
}

pugi::xml_attribute attribute_named(pugi::xml_node node, std::string_view name) {
    return node.find_attribute([&](pugi::xml_attribute each) { return local_name(each.name()) == name; });
}

pugi::xml_node child_named(pugi::xml_node node, std::string_view name) {
    return node.find_child([&](pugi::xml_node each) { return local_name(each.name()) == name; });
}

pugi::xml_node ThreeMfPart::resource(std::string_view id) const {
    const auto found = resources.find(id);
    if (found == resources.end())
        throw Error("there is no object or material with the number " + in_quotes(id));
    return found->second;
}

const ThreeMfPart& ThreeMfPackage::root() {
    std::string text = bytes_of("_rels/.rels");
    pugi::xml_document relations;
    parse_xml(text, "_rels/.rels", relations);
    for (const pugi::xml_node relation : relations.document_element()) {
        if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
            return part(relation.attribute("Target").value());
    }
    throw Error("this is no 3MF model: the archive names no model");
}

const ThreeMfPart& ThreeMfPackage::part(const std::string& path) {
    const auto [entry, is_new] = parts_.try_emplace(path);
    ThreeMfPart& part = entry->second;
    if (!is_new) return part;
    part.text = bytes_of(path);
    // The parsed tree takes several times the text's memory, so the triangles are counted first.
    for (std::size_t at = 0; (at = part.text.find("<triangle ", at)) != std::string::npos; ++at)
        check_triangle_count(static_cast<double>(++triangles_));
    parse_xml(part.text, path, part.document);
    part.model = child_named(part.document, "model");
    for (const pugi::xml_node resource : child_named(part.model, "resources"))
        part.resources.emplace(resource.attribute("id").value(), resource);
    return part;
}

std::string ThreeMfPackage::bytes_of(std::string_view path) {
    std::optional<std::string> bytes = read_zip_entry(
        archive_, std::string(path.substr(path.starts_with('/') ? 1 : 0)), kMaxFileBytes - unpacked_bytes_);
    if (!bytes) throw Error("the archive lacks the part " + path_in_quotes(path));
    unpacked_bytes_ += bytes->size();
    return std::move(*bytes);
}

}  // namespace kerf
