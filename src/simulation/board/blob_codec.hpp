// Turns values into blobs and back, from one description each.
//  - A struct lists its members in `stored_fields(each, value)`. One that a blob lacks keeps its default.
//  - Any other class specialises `Stored`, which converts it to and from a struct called its Form.
//  - A list of numbers or vectors is an array of the blob. What a shared_ptr points to is a blob of its own.
#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <memory>
#include <typeindex>

#include "io/json/schema.hpp"
#include "simulation/board/blob.hpp"
#include "support/hash.hpp"

namespace kerf {

template <class T>
struct Stored;

/// One list of fields serves the writer, whose value is const, and the reader, whose value is not.
template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

template <class T>
concept Converted = requires {
    typename Stored<T>::Form;
};
template <class T>
concept Shared = std::same_as<T, std::shared_ptr<typename T::element_type>>;
template <class T>
concept Dictionary = std::same_as<T, std::map<std::string, typename T::mapped_type>>;
template <class T>
concept Array = List<T> &&(std::is_arithmetic_v<typename T::value_type> || GlmVector<typename T::value_type>);

/// Returns a name such as "u16", or "f32x3" for a vector.
template <class Item>
[[nodiscard]] std::string array_type() {
    if constexpr (GlmVector<Item>) {
        return array_type<typename Item::value_type>() + "x" + std::to_string(Item::length());
    } else {
        return (std::is_floating_point_v<Item> ? "f" : "u") + std::to_string(8 * sizeof(Item));
    }
}

/// Writes blobs, and remembers what it made of each shared object, which therefore must never change.
class BlobWriter {
public:
    /// The sink must be set before anything is written, and may be replaced between values.
    BlobSink sink;

    template <class T>
    [[nodiscard]] StoredBlob write(const T& value);

    template <class T>
    [[nodiscard]] const StoredBlob& write_shared(const std::shared_ptr<const T>& object) {
        Written& written = written_[{object.get(), typeid(T)}];
        if (written.object.expired() || !is_stored(written.blob)) written = {object, write(*object)};
        return written.blob;
    }

    [[nodiscard]] bool is_stored(const StoredBlob& blob) const {
        return std::ranges::all_of(blob.needs, sink.has);
    }
    void forget_expired() {
        std::erase_if(written_, [](const auto& entry) { return entry.second.object.expired(); });
    }

private:
    struct Written {
        std::weak_ptr<const void> object;
        StoredBlob blob;
    };

    std::map<std::pair<const void*, std::type_index>, Written> written_;
};

/// Makes one blob.
struct BlobEncoder {
    BlobWriter* writer = nullptr;
    ArrayWriter arrays{};
    BlobNames needs{};

    template <class T>
    [[nodiscard]] Json encode(const T& value) {
        if constexpr (Converted<T>) {
            return encode(Stored<T>::to_form(value));
        } else if constexpr (std::is_floating_point_v<T>) {
            // JSON has no infinity and no NaN, and a board that holds one must still open.
            return std::isnan(value)
                       ? 0
                       : std::clamp(value, -std::numeric_limits<T>::max(), std::numeric_limits<T>::max());
        } else if constexpr (std::is_integral_v<T> || std::same_as<T, std::string> || std::same_as<T, Json>) {
            return value;
        } else if constexpr (std::is_enum_v<T>) {
            return name_of(value);
        } else if constexpr (Optional<T>) {
            return value ? encode(*value) : Json();
        } else if constexpr (Shared<T>) {
            return value ? refer_to(writer->write_shared(value)) : Json();
        } else if constexpr (Array<T>) {
            using Item = typename T::value_type;
            return arrays.add(array_type<Item>(), std::as_bytes(std::span(value)), sizeof(Item));
        } else {
            return encode_members(value);
        }
    }

private:
    [[nodiscard]] Json refer_to(const StoredBlob& blob) {
        needs.insert(blob.needs.begin(), blob.needs.end());
        return blob.name;
    }

    template <class T>
    [[nodiscard]] Json encode_members(const T& value) {
        Json json = Json::object();
        if constexpr (List<T>) {
            json = Json::array();
            for (const auto& item : value) json.push_back(encode(item));
        } else if constexpr (requires { T::length(); }) {
            json = Json::array();
            for (int k = 0; k < T::length(); ++k) json.push_back(encode(value[k]));
        } else if constexpr (Dictionary<T>) {
            for (const auto& [name, item] : value) json[name] = encode(item);
        } else {
            const auto each = [&](const char* name, const auto& member) {
                if (Json encoded = encode(member); !encoded.is_null()) json[name] = std::move(encoded);
            };
            stored_fields(each, value);
        }
        return json;
    }
};

template <class T>
StoredBlob BlobWriter::write(const T& value) {
    BlobEncoder encoder{this};
    const Json json = encoder.encode(value);
    const std::string bytes = encoder.arrays.finish(json);
    StoredBlob blob{hash_of_bytes(bytes), std::move(encoder.needs)};
    if (!sink.has(blob.name)) sink.add(blob.name, bytes);
    blob.needs.insert(blob.name);
    return blob;
}

/// Reads blobs, each only once. Its functions throw Error for whatever is missing or of the wrong type.
class BlobReader {
public:
    explicit BlobReader(BlobSource source) : source_(std::move(source)) {}

    template <class T>
    [[nodiscard]] T decode(std::string bytes);

    template <class T>
    [[nodiscard]] std::shared_ptr<const T> read_shared(const std::string& name) {
        std::shared_ptr<const void>& object = objects_[{name, typeid(T)}];
        if (!object) object = std::make_shared<const T>(decode<T>(source_(name)));
        return std::static_pointer_cast<const T>(object);
    }

private:
    BlobSource source_;
    std::map<std::pair<std::string, std::type_index>, std::shared_ptr<const void>> objects_;
};

/// Reads one blob.
struct BlobDecoder {
    BlobReader* reader = nullptr;
    ArrayReader arrays;
    const char* field = "a part";  ///< This is the field that is being read, for messages.

    template <class T>
    [[nodiscard]] T decode(const Json& json) {
        if constexpr (Converted<T>) {
            return Stored<T>::from_form(decode<typename Stored<T>::Form>(json));
        } else if constexpr (std::is_scalar_v<T> || std::same_as<T, std::string>) {
            return decode_scalar<T>(json);
        } else if constexpr (std::same_as<T, Json>) {
            return json;
        } else if constexpr (Optional<T>) {
            return json.is_null() ? T() : T(decode<typename T::value_type>(json));
        } else if constexpr (Shared<T>) {
            return reader->read_shared<std::remove_const_t<typename T::element_type>>(
                decode<std::string>(json));
        } else if constexpr (Array<T>) {
            using Item = typename T::value_type;
            T items(arrays.claim(json, array_type<Item>(), sizeof(Item)));
            arrays.copy(json, std::as_writable_bytes(std::span(items)), sizeof(Item));
            return items;
        } else {
            return decode_members<T>(json);
        }
    }

private:
    void expect(bool holds) const {
        if (!holds) require_in_board(false, std::string(field) + " has a wrong value");
    }

    template <class T>
    [[nodiscard]] T decode_scalar(const Json& json) {
        if constexpr (std::is_enum_v<T>) {
            const std::optional<T> found = from_name<T>(decode<std::string>(json));
            expect(found.has_value());
            return *found;
        } else if constexpr (std::same_as<T, bool> || std::same_as<T, std::string>) {
            expect(json.type() == Json(T()).type());
            return json.get<T>();
        } else {
            // Whole numbers stay below 2^53, where a double still holds each of them.
            using Limits = std::numeric_limits<T>;
            expect(std::is_integral_v<T> ? json.is_number_integer() : json.is_number());
            const auto number = json.get<double>();
            expect(number >= static_cast<double>(Limits::lowest()) &&
                   number <= static_cast<double>(Limits::max()) &&
                   (!std::is_integral_v<T> || number < 0x1p53));
            return static_cast<T>(number);
        }
    }

    template <class T>
    [[nodiscard]] T decode_members(const Json& json) {
        T value{};
        if constexpr (List<T>) {
            expect(json.is_array());
            for (const Json& item : json) value.push_back(decode<typename T::value_type>(item));
        } else if constexpr (requires { T::length(); }) {
            expect(json.is_array() && std::ssize(json) == T::length());
            for (int k = 0; k < T::length(); ++k)
                value[k] = decode<std::decay_t<decltype(value[k])>>(json[static_cast<std::size_t>(k)]);
        } else if constexpr (Dictionary<T>) {
            expect(json.is_object());
            for (const auto& item : json.items())
                value.emplace(item.key(), decode<typename T::mapped_type>(item.value()));
        } else {
            expect(json.is_object());
            const auto each = [&]<class Member>(const char* name, Member& member) {
                field = name;
                if (const auto found = json.find(name); found != json.end()) member = decode<Member>(*found);
            };
            stored_fields(each, value);
        }
        return value;
    }
};

template <class T>
T BlobReader::decode(std::string bytes) {
    BlobDecoder decoder{this, ArrayReader(std::move(bytes))};
    return decoder.decode<T>(decoder.arrays.json());
}

}  // namespace kerf
