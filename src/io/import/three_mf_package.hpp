// The container of 3MF: a zip archive of XML parts, each of which lists objects and colours by number.
#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace kerf {

/// Files choose their own prefixes for namespaces, so names are compared without them.
[[nodiscard]] std::string_view local_name(const char* name);
[[nodiscard]] pugi::xml_attribute attribute_named(pugi::xml_node node, std::string_view name);
[[nodiscard]] pugi::xml_node child_named(pugi::xml_node node, std::string_view name);

struct ThreeMfPart {
    std::string text;  ///< The document's names and values point into this.
    pugi::xml_document document;
    pugi::xml_node model;
    std::map<std::string, pugi::xml_node, std::less<>> resources;

    /// Throws Error if there is none with this number.
    [[nodiscard]] pugi::xml_node resource(std::string_view id) const;
};

/// Each member throws Error with the cause. The archive must outlive this.
class ThreeMfPackage {
public:
    explicit ThreeMfPackage(std::string_view archive) : archive_(archive) {}

    /// Returns the part that says which objects are to be built.
    [[nodiscard]] const ThreeMfPart& root();
    /// Each part is parsed when it is first asked for.
    [[nodiscard]] const ThreeMfPart& part(const std::string& path);
    [[nodiscard]] std::string bytes_of(std::string_view path);

private:
    std::string_view archive_;
    std::size_t unpacked_bytes_ = 0;
    std::size_t triangles_ = 0;
    std::map<std::string, ThreeMfPart> parts_;
};

}  // namespace kerf
