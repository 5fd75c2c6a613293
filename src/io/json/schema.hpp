// Reads and writes structs as JSON from one description each, so that the two cannot drift apart.
// A struct T is described by `void fields(auto& each, T& value)`, an enum by `names_of(T)`.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <type_traits>
#include <vector>

#include "io/enum_names.hpp"
#include "io/json/json.hpp"
#include "support/text.hpp"

namespace kerf {

template <class T>
concept GlmVector = requires(T vector) {
    T::length();
    vector.x;
};
template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

/// A type that is not written field by field specialises this, with static `read` and `write` functions.
template <class T>
struct JsonCodec;

/// A value in a file, with its path for error messages, such as `knots[2].position`.
struct Field {
    const Json* json = nullptr;
    std::string path;

    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void expected(std::string_view what) const;
    [[nodiscard]] Field operator[](std::size_t index) const;
    [[nodiscard]] double number(double least, double most) const;
    [[nodiscard]] std::string text() const;
};

template <class T>
void read(const Field& field, T& value);
template <class T>
[[nodiscard]] Json write(const T& value);

class FieldReader {
public:
    explicit FieldReader(Field object);

    template <class T>
    void required(const char* name, T& value) {
        const std::optional<Field> field = find(name);
        if (!field) return note_missing(name);
        read(*field, value);
    }

    template <class T>
    void optional(const char* name, T& value) {
        if (const std::optional<Field> field = find(name)) read(*field, value);
    }

    /// Reads an optional number, or a vector of numbers, that must lie between the limits.
    template <class T>
    void ranged(const char* name, T& value, double least, double most) {
        const std::optional<Field> field = find(name);
        if (!field) return;
        read(*field, value);
        if (!field->json->is_array()) static_cast<void>(field->number(least, most));
        for (std::size_t k = 0; field->json->is_array() && k < field->json->size(); ++k) {
            static_cast<void>((*field)[k].number(least, most));
        }
    }

    /// Fails on a misspelt or missing field. Other unknown fields pass, so that files can carry notes.
    void finish() const;

private:
    std::optional<Field> find(const char* name);
    void note_missing(const char* name) { missing_ = missing_.empty() ? name : missing_; }

    Field object_;
    std::vector<std::string> known_;
    std::string missing_;
};

struct FieldWriter {
    Json json = Json::object();

    template <class T>
    void required(const char* name, const T& value) {
        if (Json written = write(value); !written.is_null()) json[name] = std::move(written);
    }
    template <class T>
    void optional(const char* name, const T& value) {
        required(name, value);
    }
    template <class T>
    void ranged(const char* name, const T& value, double /*least*/, double /*most*/) {
        required(name, value);
    }
};

template <class T>
void read_plain(const Field& field, T& value) {
    if constexpr (std::same_as<T, bool>) {
        if (!field.json->is_boolean()) field.expected("true or false");
        value = field.json->get<bool>();
    } else if constexpr (std::same_as<T, std::string>) {
        value = field.text();
    } else if constexpr (std::is_enum_v<T>) {
        const std::optional<T> found = from_name<T>(lower_case(trimmed(field.text())));
        if (!found) field.expected("one of " + all_names<T>());
        value = *found;
    } else {
        const double most = std::is_integral_v<T> ? 2e9 : 1e12;
        const double number = field.number(std::is_unsigned_v<T> ? 0.0 : -most, most);
        if (std::is_integral_v<T> && number != std::floor(number)) field.expected("a whole number");
        value = static_cast<T>(number);
    }
}

template <class T>
void read(const Field& field, T& value) {
    if constexpr (requires { JsonCodec<T>::read(field, value); }) {
        JsonCodec<T>::read(field, value);
    } else if constexpr (std::is_scalar_v<T> || std::same_as<T, std::string>) {
        read_plain(field, value);
    } else if constexpr (Optional<T>) {
        read(field, value.emplace());
    } else if constexpr (GlmVector<T>) {
        if (!field.json->is_array() || field.json->size() != std::size_t{T::length()})
            field.expected(fmt::format("a list of {} numbers", T::length()));
        for (int k = 0; k < T::length(); ++k) read(field[static_cast<std::size_t>(k)], value[k]);
    } else if constexpr (List<T>) {
        if (!field.json->is_array()) field.expected("a list");
        value.clear();
        for (std::size_t k = 0; k < field.json->size(); ++k) read(field[k], value.emplace_back());
    } else {
        FieldReader reader(field);
        fields(reader, value);
        reader.finish();
    }
}

template <class T>
Json write(const T& value) {
    if constexpr (requires { JsonCodec<T>::write(value); }) {
        return JsonCodec<T>::write(value);
    } else if constexpr (std::is_enum_v<T>) {
        return name_of(value);
    } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
        return value;
    } else if constexpr (Optional<T>) {
        return value ? write(*value) : Json();
    } else if constexpr (GlmVector<T>) {
        Json list = Json::array();
        for (int k = 0; k < T::length(); ++k) list.push_back(value[k]);
        return list;
    } else if constexpr (List<T>) {
        Json list = Json::array();
        for (const auto& entry : value) list.push_back(write(entry));
        return list;
    } else {
        FieldWriter writer;
        T copy = value;
        fields(writer, copy);
        return writer.json;
    }
}

/// Reads the root of one of Kerf's own files. Throws Error, naming the field at fault.
template <class T>
[[nodiscard]] T read_as(const Json& root, int newest_version) {
    check_version(root, newest_version);
    T value{};
    read({&root, ""}, value);
    return value;
}

/// Does the same for a file, and throws FileError. `check` may throw too.
template <class T, class Check>
[[nodiscard]] T read_file_as(const fs::path& file, int newest_version, const Check& check) {
    return with_file_in_errors(file, [&] {
        T value = read_as<T>(parse_json(read_file(file, kMaxJsonBytes)), newest_version);
        check(value);
        return value;
    });
}

}  // namespace kerf
