// Works out a formula of a lesson from its text, as a learner with a calculator would.
#pragma once

#include <cctype>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <glm/glm.hpp>

namespace kerf::test {

// A number is kept in all three coordinates, so that it can multiply a vector. A flat vector has z = 0.
struct Quantity {
    glm::dvec3 value{0.0};
    bool is_number = true;
};

using Quantities = std::map<std::string, Quantity>;

class FormulaReader {
public:
    /// Throws if the text is no formula, or uses a name that is not known.
    static Quantity evaluate(const std::string& text, const Quantities& known) {
        FormulaReader reader(text, known);
        const Quantity result = reader.sum();
        if (!reader.rest_.empty()) throw std::runtime_error("cannot read " + std::string(reader.rest_));
        return result;
    }

private:
    FormulaReader(std::string_view text, const Quantities& known) : rest_(text), known_(&known) {}

    bool take(std::string_view token) {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    Quantity sum() {
        Quantity result = product();
        for (bool adds = false; (adds = take("+")) || take("−");) {
            const Quantity term = product();
            if (term.is_number != result.is_number) throw std::runtime_error("a number is added to a vector");
            result.value += adds ? term.value : -term.value;
        }
        return result;
    }

    Quantity product() {
        Quantity result = power();
        for (bool multiplies = false; (multiplies = take("×")) || take("/");) {
            const Quantity factor = power();
            if (!factor.is_number && !result.is_number)
                throw std::runtime_error("two vectors are multiplied");
            result = {multiplies ? result.value * factor.value : result.value / factor.value,
                      result.is_number && factor.is_number};
        }
        return result;
    }

    Quantity power() {
        Quantity result = atom();
        for (int axis = 0; axis < 3; ++axis) {
            if (take(std::string{'.', "xyz"[axis]})) result = {glm::dvec3(result.value[axis])};
        }
        if (take("²")) result.value *= result.value;
        if (take("³")) result.value *= result.value * result.value;
        return result;
    }

    std::vector<Quantity> list() {
        std::vector<Quantity> items{sum()};
        while (take(",")) items.push_back(sum());
        if (!take(")")) throw std::runtime_error("a bracket is not closed");
        return items;
    }

    Quantity atom() {
        if (take("(")) {
            const std::vector<Quantity> items = list();
            if (items.size() == 1) return items[0];
            return {{items[0].value.x, items[1].value.x, items.size() > 2 ? items[2].value.x : 0.0}, false};
        }
        std::size_t length = 0;
        if (rest_.starts_with('-') || std::isdigit(static_cast<unsigned char>(rest_.at(0))) != 0) {
            const double number = std::stod(std::string(rest_), &length);
            rest_.remove_prefix(length);
            return {glm::dvec3(number)};
        }
        const std::string name(
            rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzLXYZ0123456789_'ε")));
        rest_.remove_prefix(name.size());
        if (take("(")) return call(name, list());
        if (!known_->contains(name)) throw std::runtime_error("'" + name + "' is not on the screen");
        return known_->at(name);
    }

    static Quantity call(const std::string& name, const std::vector<Quantity>& arguments) {
        const auto at = [&](std::size_t k) { return arguments.at(k).value; };
        if (name == "dot") return {glm::dvec3(glm::dot(at(0), at(1)))};
        if (name == "cross") return {glm::cross(at(0), at(1)), false};
        if (name == "length") return {glm::dvec3(glm::length(at(0)))};
        if (name == "normalize") return {glm::normalize(at(0)), false};
        if (name == "sqrt") return {glm::sqrt(at(0))};
        if (name == "atan2") return {glm::dvec3(std::atan2(at(0).x, at(1).x))};
        if (name == "turn") return {glm::dvec3(glm::cross(at(1) - at(0), at(2) - at(0)).z)};
        throw std::runtime_error("there is no function " + name);
    }

    std::string_view rest_;
    const Quantities* known_;
};

}  // namespace kerf::test
