#include "lesson/step_text.hpp"

#include <tuple>

#include "io/json/schema.hpp"

namespace kerf {

constexpr int kStepTextVersion = 1;

void fields(FieldReader& each, StepText& step) {
    each.required("title", step.title);
    each.required("text", step.text);
    each.required("function", step.function);
    each.optional("code", step.code);
}

void fields(FieldReader& each, std::tuple<std::vector<StepText>>& file) {
    each.required("steps", std::get<0>(file));
}

std::vector<StepText> read_steps(const fs::path& file, std::size_t count) {
    return std::get<0>(
        read_file_as<std::tuple<std::vector<StepText>>>(file, kStepTextVersion, [&](const auto& steps) {
            if (std::get<0>(steps).size() != count)
                throw Error(fmt::format("steps: expected {} of them", count));
        }));
}

}  // namespace kerf
