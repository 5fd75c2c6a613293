// The numbers that a page shows, with the formulas that give them.
#pragma once

#include <string>
#include <vector>
#include "lesson/overlay.hpp"

namespace kerf {

/// Numbers have four significant digits. In a vector, the largest coordinate has.
[[nodiscard]] std::string text_of(double number);
[[nodiscard]] std::string text_of(const glm::dvec2& vector);
[[nodiscard]] std::string text_of(const glm::dvec3& vector);

/// A formula may use only the names of the rows above it. A test works each one out from those rows.
class Worksheet {
public:
    /// A row without a name is a remark.
    struct Row {
        std::string name;
        std::string formula;
        std::string text;
        glm::vec4 color = palette::kWhite;
    };

    template <class Value>
    Value given(std::string name, const Value& value, const glm::vec4& color = palette::kWhite) {
        return derive(std::move(name), "", value, color);
    }

    template <class Value>
    Value derive(std::string name, std::string formula, const Value& value,
                 const glm::vec4& color = palette::kWhite) {
        rows_.push_back({std::move(name), std::move(formula), text_of(value), color});
        return value;
    }

    void remark(std::string text, const glm::vec4& color = palette::kWhite) {
        rows_.push_back({"", "", std::move(text), color});
    }

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

private:
    std::vector<Row> rows_;
};

}  // namespace kerf
