#include "io/import/obj_text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <atomic>

#include "io/import/model_builder.hpp"
#include "support/parallel.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Reads the words of one line after another. Plain numbers are nearly all of a file, so they are read in one
// pass over their characters. Whatever else stands in their place takes a slower way, which forgives more.
class ObjWords {
public:
    explicit ObjWords(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    [[nodiscard]] bool is_done() const { return at_ == end_; }
    /// This counts the lines that have been left behind.
    [[nodiscard]] Index line() const { return line_; }

    /// Moves to the next word, and tells whether the line has one in front of its comment.
    [[nodiscard]] bool has_word() {
        for (;;) {
            const char c = peek(at_);
            if (c == '\n' || c == '\r' || c == '#') return false;
            const std::size_t space = c == ' ' ? 1 : c > ' ' && c <= '~' ? 0 : space_length(rest());
            if (space == 0 && (c != '\\' || !continue_line())) return true;
            at_ += space;
        }
    }

    /// The word is empty at the end of the line.
    [[nodiscard]] std::string_view word() {
        if (!has_word()) return {};
        const char* start = at_++;
        while (!ends_word(at_) && *at_ != '#' && *at_ != '\\' && space_length(rest()) == 0) ++at_;
        return {start, at_};
    }

    /// Throws Error unless the next word is a number. Exporters write NaN for the normal of an empty face, so
    /// that may count as zero, for which repair makes a new one.
    [[nodiscard]] double number(bool may_be_nan = false) {
        if (!has_word()) throw Error("a number is missing");
        double value = 0.0;
        const auto [after, error] = fast_float::from_chars(at_, end_, value);
        if (error == std::errc() && ends_word(after) && std::abs(value) <= 1e18) {
            at_ = after;
            return value;
        }
        const std::string_view text = word();
        return may_be_nan && std::isnan(parse_number(text).value_or(0.0)) ? 0.0 : finite_number(text);
    }

    /// Reads a word such as 7/8/9, in which the second and third index may be left out.
    [[nodiscard]] std::array<int, 3> corner() {
        constexpr std::ptrdiff_t kMostDigits = 9;
        std::array<int, 3> indices{};
        const char* at = at_;
        for (int& index : indices) {
            for (const char* start = at; at - start < kMostDigits && is_digit(peek(at)); ++at)
                index = 10 * index + (*at - '0');
            if (peek(at) != '/') break;
            ++at;
        }
        if (indices[0] == 0 || !ends_word(at)) return unusual_corner(word());
        at_ = at;
        return indices;
    }

    /// Moves to the next line, and returns what was left of this one.
    std::string_view finish_line() {
        ++line_;
        if (at_ != end_ && *at_ == '\n') {
            ++at_;
            return {};
        }
        std::string_view text = rest();
        const std::string_view line = take_line(text);
        at_ = text.data();
        return line;
    }

private:
    [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
    [[nodiscard]] char peek(const char* at) const { return at == end_ ? '\n' : *at; }
    [[nodiscard]] static bool is_digit(char c) { return c >= '0' && c <= '9'; }
    [[nodiscard]] bool ends_word(const char* at) const {
        return peek(at) == ' ' || peek(at) == '\n' || peek(at) == '\r' || peek(at) == '\t';
    }

    // A backslash at the end of a line joins the next one to it.
    bool continue_line() {
        const char* after = at_ + 1;
        while (peek(after) == ' ' || peek(after) == '\t') ++after;
        if (after == end_ || (*after != '\n' && *after != '\r')) return false;
        finish_line();
        return true;
    }

    [[nodiscard]] static std::array<int, 3> unusual_corner(std::string_view text) {
        std::array<int, 3> indices{};
        for (std::size_t kind = 0; kind < 3; ++kind) {
            const std::string_view part = take_until(text, '/');
            if (kind > 0 && part.empty()) continue;
            const std::optional<long long> index = parse_integer(part);
            if (!index)
                throw Error(
                    fmt::format("{} is not the index of a {}", in_quotes(part), kObjIndexNames[kind]));
            if (*index < -std::numeric_limits<int>::max() || *index > std::numeric_limits<int>::max())
                throw Error(fmt::format("{} index {} is out of range", kObjIndexNames[kind], *index));
            indices[kind] = static_cast<int>(*index);
        }
        return indices;
    }

    const char* at_;
    const char* end_;
    Index line_ = 0;
};

// Parses one chunk without knowing what comes before it.
class ObjChunkParser {
public:
    explicit ObjChunkParser(std::string_view text) : words_(text) {}

    /// Stops at a fault, and keeps its message until the line's number is known.
    void parse() {
        try {
            while (!words_.is_done()) read_line();
        } catch (const Error& error) {
            fault_ = error.what();
        }
    }

    [[nodiscard]] bool has_fault() const { return !fault_.empty(); }
    [[nodiscard]] std::size_t triangles() const { return chunk_.corners[0].size() - 2 * chunk_.faces.size(); }
    [[nodiscard]] std::array<std::size_t, 3> counts() const {
        return {chunk_.positions.size(), chunk_.uvs.size(), chunk_.normals.size()};
    }

    /// `line` and `earlier` tell what the chunks before this one hold, and are advanced past it.
    [[nodiscard]] ObjChunk finish(Index& line, std::array<std::size_t, 3>& earlier) && {
        chunk_.first_line = std::exchange(line, line + words_.line());
        if (has_fault()) throw Error(fmt::format("line {}: {}", line, fault_));
        // An index that reaches back too far stays negative.
        for (const auto& [kind, corner, seen] : relative_) {
            int& index = chunk_.corners[kind][corner];
            const auto count = static_cast<int>(earlier[kind] + seen);
            if (-index <= count) index += count + 1;
        }
        for (std::size_t kind = 0; kind < 3; ++kind) {
            earlier[kind] += counts()[kind];
            if (!chunk_.corners[kind].empty()) chunk_.corners[kind].resize(chunk_.corners[0].size());
        }
        return std::move(chunk_);
    }

private:
    // A negative index counts back from the latest entry, which may lie in an earlier chunk.
    struct RelativeIndex {
        Index kind = 0;
        Index corner = 0;
        Index seen = 0;
    };

    void read_line() {
        const std::string_view keyword = words_.word();
        // Comparing single letters spares a call for each line.
        const char letter = keyword.size() == 1 ? keyword[0] : ' ';
        if (letter == 'v') {
            read_position();
        } else if (letter == 'f' || keyword == "fo") {
            read_face();
        } else if (keyword == "vt") {
            chunk_.uvs.emplace_back(read_attribute());
        } else if (keyword == "vn") {
            chunk_.normals.push_back(read_attribute());
        } else {
            return note(keyword, words_.finish_line());
        }
        words_.finish_line();
    }

    void note(std::string_view keyword, std::string_view rest) {
        if (keyword == "mtllib" && !name_in(rest).empty()) chunk_.libraries.push_back(name_in(rest));
        if (keyword == "usemtl" && !name_in(rest).empty())
            chunk_.materials.emplace_back(count_of(chunk_.faces), name_in(rest));
        if (keyword == "l") chunk_.dropped.insert("lines");
        if (keyword == "p") chunk_.dropped.insert("points");
        if (keyword == "curv" || keyword == "surf") chunk_.dropped.insert("free-form curves and surfaces");
        if (keyword == "call") chunk_.dropped.insert("the files that 'call' names");
        if (keyword.empty() && rest.starts_with("#MRGB")) chunk_.dropped.insert("colours in #MRGB comments");
    }

    void read_position() {
        chunk_.positions.push_back({words_.number(), words_.number(), words_.number()});
        if (!words_.has_word()) return;
        // One more number is a weight, which only free-form surfaces use. Three more are a colour.
        const std::array more{words_.word(), words_.word(), words_.word()};
        if (more[2].empty()) return;
        chunk_.colors.resize(chunk_.positions.size(), glm::vec3(-1.0F));
        for (int k = 0; const std::string_view word : more)
            chunk_.colors.back()[k++] = narrowed(std::max(finite_number(word), 0.0));
    }

    [[nodiscard]] glm::vec3 read_attribute() {
        glm::vec3 value(0.0F);
        for (int k = 0; k < 3 && (k == 0 || words_.has_word()); ++k) value[k] = narrowed(words_.number(true));
        return value;
    }

    void add_index(Index kind, Index corner, int index) {
        if (index < 0) relative_.push_back({kind, corner, static_cast<Index>(counts()[kind])});
        if (chunk_.corners[kind].size() < corner) chunk_.corners[kind].resize(corner);
        chunk_.corners[kind].push_back(index);
    }

    void read_face() {
        const Index line = words_.line();
        const Index first = count_of(chunk_.corners[0]);
        Index end = first;
        for (; words_.has_word() && end - first <= kMaxTriangles + 2; ++end) {
            const std::array<int, 3> indices = words_.corner();
            add_index(0, end, indices[0]);
            if (indices[1] != 0) add_index(1, end, indices[1]);
            if (indices[2] != 0) add_index(2, end, indices[2]);
        }
        if (end - first >= 3) return chunk_.faces.push_back({end, line});
        if (end - first < 2 || words_.is_done())
            throw Error("a face has fewer than three corners; is the file cut off?");
        // Some programs write a loose edge as a face with two corners.
        chunk_.dropped.insert("lines");
        for (std::vector<int>& indices : chunk_.corners)
            indices.resize(std::min<std::size_t>(indices.size(), first));
        while (!relative_.empty() && relative_.back().corner >= first) relative_.pop_back();
    }

    ObjWords words_;
    ObjChunk chunk_;
    std::vector<RelativeIndex> relative_;
    std::string fault_;
};

// A chunk ends after a line that holds no backslash, so that a continued line is never split.
std::string_view take_chunk(std::string_view& text) {
    constexpr std::size_t kChunkBytes = 1U << 19U;
    std::string_view rest = text.substr(std::min(kChunkBytes, text.size()));
    take_line(rest);
    while (take_line(rest).find('\\') != std::string_view::npos) continue;
    const std::size_t size = text.size() - rest.size();
    return std::exchange(text, rest).substr(0, size);
}

}  // namespace

std::vector<ObjChunk> parse_obj(std::string_view text) {
    std::vector<ObjChunkParser> parsers;
    while (!text.empty()) parsers.emplace_back(take_chunk(text));
    std::atomic<std::size_t> vertices = 0;
    std::atomic<std::size_t> triangles = 0;
    parallel_for(parsers.size(), [&](std::size_t k) {
        // Neighbours in the list share cache lines, so each thread works on a copy of its own.
        ObjChunkParser parser = std::move(parsers[k]);
        parser.parse();
        check_triangle_count(static_cast<double>(vertices += parser.counts()[0]) / 3.0);
        check_triangle_count(static_cast<double>(triangles += parser.triangles()));
        parsers[k] = std::move(parser);
    });
    std::vector<ObjChunk> chunks;
    chunks.reserve(parsers.size());
    Index line = 1;
    std::array<std::size_t, 3> counts{};
    for (ObjChunkParser& parser : parsers) chunks.push_back(std::move(parser).finish(line, counts));
    if (vertices == 0) throw Error("this is no OBJ model: it has no vertices");
    if (triangles == 0) throw Error("the model has vertices but no faces");
    return chunks;
}

std::string name_in(std::string_view line) {
    std::string name = printable(trimmed(line.substr(0, std::min(line.find(" #"), line.find("\t#")))));
    std::ranges::replace(name, '\\', '/');
    return name;
}

}  // namespace kerf
