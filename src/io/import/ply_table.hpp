// The syntax of PLY, text and binary: a header that declares tables, and then their rows of numbers.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kerf {

struct PlyType {
    std::size_t bytes = 0;
    bool is_signed = false;
    bool is_real = false;
};

struct PlyProperty {
    std::string name;
    PlyType type;
    PlyType length_type;  ///< Only a list has a length. For a single value, this type has no bytes.
};

/// PLY calls a table an element.
struct PlyElement {
    std::string name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

/// For each property of an element, this holds its value or its list of values.
using PlyRow = std::vector<std::vector<double>>;

/// Each member throws Error with the cause. The bytes must outlive the reader.
class PlyReader {
public:
    /// Reads the header, and checks that the file is long enough for the rows that it promises.
    explicit PlyReader(std::string_view bytes);

    [[nodiscard]] const std::vector<PlyElement>& elements() const { return elements_; }
    [[nodiscard]] const std::vector<std::string>& texture_files() const { return texture_files_; }

    /// Reads the next row, which must belong to `element`.
    void read_row(const PlyElement& element, PlyRow& row);

private:
    void read_header_line(std::string_view keyword, std::string_view line);
    void check_counts();
    [[nodiscard]] double take_text(const PlyElement& element);
    [[nodiscard]] double take_binary(const PlyType& type, const PlyElement& element);

    std::string_view rest_;
    std::string format_;
    std::vector<PlyElement> elements_;
    std::vector<std::string> texture_files_;
    bool has_a_line_for_each_row_ = false;
};

}  // namespace kerf
