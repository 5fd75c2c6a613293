#include "io/import/obj_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "io/import/model_builder.hpp"
#include "support/parse_number.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Calls `visit(keyword, rest, line_number)` for each line, and adds the line's number to its errors.
template <class Visit>
void for_each_statement(std::string_view text, const Visit& visit) {
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        std::string_view line = take_line(text);
        const std::string_view keyword = take_word(line);
        try {
            visit(keyword, line, number);
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", number, error.what()));
        }
    }
}

// A backslash continues a line of numbers. In a comment or a name, it ends a Windows path.
void join_continued_lines(std::string& text) {
    std::size_t searched = 0;
    bool holds_numbers = false;
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
        std::string_view before = std::string_view(text).substr(searched, at - searched);
        if (const std::size_t end = before.find_last_of("\r\n"); end != std::string::npos || searched == 0) {
            before.remove_prefix(end + 1);
            const std::string_view keyword = take_word(before);
            holds_numbers = keyword == "f" || keyword == "v" || keyword == "vt" || keyword == "vn";
        }
        holds_numbers = holds_numbers && before.find('#') == std::string::npos;
        searched = at + 1;
        const std::size_t next = std::min(text.find_first_not_of(" \t", at + 1), text.size());
        if (!holds_numbers || (text[next] != '\n' && text[next] != '\r')) continue;
        const std::size_t length = next - at + (text.compare(next, 2, "\r\n") == 0 ? 2 : 1);
        text.replace(at, length, length, ' ');
    }
}

// Most numbers are digits with a sign and a point, which need no closer look.
bool is_plain_number(std::string_view word) {
    constexpr std::size_t kMostDigits = 18;
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(word, is_digit));
    return digits > 0 && digits <= kMostDigits &&
           (digits == word.size() || (digits + 1 == word.size() && word.find('.') != std::string_view::npos));
}

// Most corners are short runs of digits between slashes, which need no closer look either.
bool is_plain_corner(std::string_view word) {
    constexpr int kMostDigits = 9;
    int digits = 0;
    for (const char c : word) {
        digits = c == '/' ? 0 : digits + 1;
        if (digits > kMostDigits || (c != '/' && !is_digit(c))) return false;
    }
    return word.front() != '/';
}

void check_corner(std::string_view word) {
    constexpr std::array kNames{"vertex", "UV", "normal"};
    if (is_plain_corner(word)) return;
    for (std::size_t kind = 0; kind < kNames.size(); ++kind) {
        const std::string_view part =
            word.substr(0, static_cast<std::size_t>(std::ranges::find(word, '/') - word.begin()));
        word.remove_prefix(std::min(part.size() + 1, word.size()));
        if (kind > 0 && part.empty()) continue;
        const std::optional<long long> index = parse_integer(part);
        if (!index) throw Error(fmt::format("{} is not the index of a {}", in_quotes(part), kNames[kind]));
        if (*index < -std::numeric_limits<int>::max() || *index > std::numeric_limits<int>::max())
            throw Error(fmt::format("{} index {} is out of range", kNames[kind], *index));
    }
}

class ObjTidier {
public:
    explicit ObjTidier(std::string& text) : text_(&text) {}

    void take(std::string_view keyword, std::string_view rest, std::uint32_t line) {
        if (keyword == "mtllib" && !name_in(rest).empty()) survey_.libraries.push_back(name_in(rest));
        if (keyword == "usemtl") blank_space_before(keyword);
        if (keyword == "usemtl") blank_space_before(trimmed(rest));
        if (keyword != "v" && keyword != "f" && keyword != "vt" && keyword != "vn") return;
        split_into_words(keyword, rest);
        if (keyword == "v") position();
        if (keyword == "f") face(line);
        if (keyword.size() == 2) attribute();
    }

    [[nodiscard]] ObjSurvey finish() && {
        if (vertices_ == 0) throw Error("this is no OBJ model: it has no vertices");
        if (triangles_ == 0.0) throw Error("the model has vertices but no faces");
        // Some programs write colours that run to 255, and not to 1.
        const bool is_bytes =
            std::ranges::any_of(survey_.colors, [](const glm::vec3& c) { return max_component(c) > 1.5F; });
        if (!survey_.colors.empty()) survey_.colors.resize(vertices_, kNoColor);
        for (glm::vec3& color : survey_.colors)
            color = color == kNoColor ? glm::vec3(1.0F) : color / (is_bytes ? 255.0F : 1.0F);
        return std::move(survey_);
    }

private:
    static constexpr glm::vec3 kNoColor{-1.0F};

    [[nodiscard]] std::span<char> editable(std::string_view part) const {
        return std::span(*text_).subspan(static_cast<std::size_t>(part.data() - text_->data()), part.size());
    }

    // tinyobjloader knows only spaces and tabs. The bytes of every other kind of space are overwritten.
    void blank_space_before(std::string_view word) const {
        constexpr std::string_view kSpaceBytes = " \t\v\f\x1A\xC2\xA0\xEF\xBB\xBF";
        for (auto at = static_cast<std::size_t>(word.data() - text_->data());
             at > 0 && kSpaceBytes.find((*text_)[at - 1]) != std::string_view::npos; --at)
            (*text_)[at - 1] = ' ';
    }

    void split_into_words(std::string_view keyword, std::string_view rest) {
        blank_space_before(keyword);
        std::string_view numbers = rest.substr(0, rest.find('#'));
        char* gap = editable(rest).data();
        words_.clear();
        for (std::string_view word = take_word(numbers); !word.empty(); word = take_word(numbers)) {
            std::fill(gap, editable(word).data(), ' ');
            gap = editable(word).data() + word.size();
            words_.push_back(word);
        }
        std::fill(gap, editable(rest).data() + rest.size(), ' ');
    }

    void tidy_number(std::string_view word) const {
        if (is_plain_number(word)) return;
        static_cast<void>(finite_number(word));
        const std::span<char> letters = editable(word);
        if (letters.back() == ',') letters.back() = ' ';
        std::ranges::replace(letters, ',', '.');
    }

    void position() {
        if (words_.size() < 3) throw Error("a number is missing");
        check_triangle_count(static_cast<double>(++vertices_) / 3.0);
        for (const std::string_view word : std::span(words_).first(3)) tidy_number(word);
        if (words_.size() < 6) return;
        survey_.colors.resize(vertices_, kNoColor);
        survey_.colors.back() = glm::max(
            glm::vec3{finite_number(words_[3]), finite_number(words_[4]), finite_number(words_[5])}, 0.0F);
    }

    // Exporters write NaN for the normal of an empty face. tinyobjloader reads zero, so repair makes a new
    // one.
    void attribute() const {
        if (words_.empty()) throw Error("a number is missing");
        for (const std::string_view word : std::span(words_).first(std::min<std::size_t>(3, words_.size()))) {
            if (!is_plain_number(word) && !std::isnan(parse_number(word).value_or(0.0))) tidy_number(word);
        }
    }

    void face(std::uint32_t line) {
        if (words_.size() < 3) throw Error("a face has fewer than three corners; is the file cut off?");
        check_triangle_count(triangles_ += static_cast<double>(words_.size()) - 2.0);
        for (const std::string_view word : words_) check_corner(word);
        survey_.face_lines.push_back(line);
    }

    std::string* text_;
    std::vector<std::string_view> words_;
    std::size_t vertices_ = 0;
    double triangles_ = 0.0;
    ObjSurvey survey_;
};

// Takes up to three numbers off the line, and leaves its last word, which may be a file's name.
std::vector<float> take_numbers(std::string_view& line, bool leave_a_word) {
    std::vector<float> numbers;
    for (std::string_view rest = line; numbers.size() < 3; line = rest) {
        const std::string_view word = take_word(rest);
        if (!parse_number(word) || (leave_a_word && trimmed(rest).empty())) break;
        numbers.push_back(finite_number(word));
    }
    return numbers;
}

// Options come before a texture's name. tinyobjloader takes three values for a scale or an offset, even where
// a file gives fewer and the name comes next.
std::string tidy_map(std::string_view line) {
    constexpr std::array kTakeAWord{"-blendu",     "-blendv",  "-cc",  "-clamp",
                                    "-colorspace", "-imfchan", "-type"};
    std::string options;
    for (std::string_view rest = line;; line = rest) {
        const std::string option = lower_case(take_word(rest));
        if (!option.starts_with('-') || trimmed(rest).empty()) return options + " " + name_in(line);
        if (std::ranges::count(kTakeAWord, option) > 0) {
            if (lower_case(take_word(rest)) == "on" && option == "-clamp") options += " -clamp on";
            continue;
        }
        std::vector<float> values = take_numbers(rest, true);
        values.resize(3, option == "-s" ? 1.0F : 0.0F);
        if (option == "-s" || option == "-o")
            options += fmt::format(" {} {} {} 0", option, values[0], values[1]);
    }
}

std::string tidy_mtl_statement(const std::string& keyword, std::string_view line) {
    constexpr std::array kOtherMaps{"bump", "disp", "norm"};
    // A material without a colour is white, so that its texture shows as it is.
    if (keyword == "newmtl" && !name_in(line).empty()) return "newmtl " + name_in(line) + "\nKd 1 1 1\n";
    if (keyword == "map_kd") return "map_Kd" + tidy_map(line) + "\n";
    if (keyword == "map_d") return "map_d" + tidy_map(line) + "\n";
    // Kerf uses no other map. All are passed on as bump maps, so that their loss can be reported.
    if ((keyword.starts_with("map_") && keyword != "map_ka") || std::ranges::count(kOtherMaps, keyword) > 0)
        return "bump" + tidy_map(line) + "\n";
    if (keyword != "kd" && keyword != "d") return "";
    line = line.substr(0, line.find('#'));
    std::vector<float> values = take_numbers(line, false);
    if (values.empty()) return "";
    if (values.size() < 3) values.assign(3, float{values[0]});
    return keyword == "d" ? fmt::format("d {}\n", values[0])
                          : fmt::format("Kd {} {} {}\n", values[0], values[1], values[2]);
}

}  // namespace

ObjSurvey tidy_obj(std::string& text) {
    join_continued_lines(text);
    ObjTidier tidier(text);
    for_each_statement(text, [&](std::string_view keyword, std::string_view rest, std::uint32_t line) {
        tidier.take(keyword, rest, line);
    });
    return std::move(tidier).finish();
}

std::string tidy_mtl(std::string_view text) {
    std::string plain;
    for_each_statement(text, [&](std::string_view keyword, std::string_view rest, std::uint32_t /*line*/) {
        plain += tidy_mtl_statement(lower_case(keyword), rest);
    });
    return plain;
}

std::string name_in(std::string_view line) {
    std::string name = printable(trimmed(line.substr(0, std::min(line.find(" #"), line.find("\t#")))));
    std::ranges::replace(name, '\\', '/');
    return name;
}

}  // namespace kerf
