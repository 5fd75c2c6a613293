#include "simulation/board/board_file.hpp"

#include <fmt/format.h>
#include "simulation/board/board_codec.hpp"
#include "simulation/board/board_version_1.hpp"
#include "support/compression.hpp"
#include "support/hash.hpp"

namespace kerf {
namespace {

constexpr int kBoardVersion = 2;
constexpr std::string_view kBoardSignature = R"({"kerf": "board", )";

std::string file_bytes(const Board* board, const Attachments& attachments) {
    BlobNames written;
    std::string frames;
    std::size_t total = 0;
    const auto add = [&](const std::string& name, std::string_view blob) {
        if ((total += blob.size()) > kMaxFileBytes)
            throw Error(fmt::format("the board is past the limit of {} MB", kMaxFileBytes >> 20U));
        written.insert(name);
        frames += compress(blob);
    };
    const auto has = [&](const std::string& name) { return written.contains(name); };
    const std::string root = BoardEncoder().encode(board, attachments, {has, add}).name;
    return fmt::format("{}\"version\": {}, \"root\": \"{}\"}}\n", kBoardSignature, kBoardVersion, root) +
           frames;
}

// Removes the first line, and returns its fields.
Json take_header(std::string_view& bytes) {
    constexpr std::size_t kLongestHeader = 1000;
    const std::size_t line_end = bytes.find('\n');
    if (bytes.empty()) throw Error("the file is empty");
    if (!bytes.starts_with(kBoardSignature) || line_end > kLongestHeader)
        throw Error("this is not a board that Kerf saved");
    Json header = parse_json(std::string(bytes.substr(0, line_end)));
    check_version(header, kBoardVersion);
    bytes.remove_prefix(line_end + 1);
    return header;
}

DecodedBoard decode_frames(const Json& header, std::string_view frames) {
    std::map<std::string, std::string> blobs;
    for (std::size_t room = kMaxFileBytes; !frames.empty();) {
        std::string blob = decompress_next(frames, room);
        room -= blob.size();
        const std::string name = hash_of_bytes(blob);
        blobs[name] = std::move(blob);
    }
    const auto root = header.find("root");
    if (root == header.end() || !root->is_string()) throw Error(kDamagedFile);
    return decode_board(*root, [&](const std::string& name) {
        if (!blobs.contains(name)) throw Error(kDamagedFile);
        return blobs.at(name);
    });
}

}  // namespace

std::string board_bytes(const SavedBoard& saved) {
    return file_bytes(&saved.board, saved.attachments);
}

SavedBoard parse_board(std::string_view bytes) {
    const Json header = take_header(bytes);
    if (header["version"] == 1) return migrate_board_version_1(decompress_next(bytes, kMaxFileBytes));
    DecodedBoard decoded = decode_frames(header, bytes);
    require_in_board(decoded.board.has_value(), "it holds only models");
    return {std::move(*decoded.board), std::move(decoded.attachments)};
}

SavedBoard read_board(const fs::path& file) {
    return with_file_in_errors(file, [&] { return parse_board(read_file(file)); });
}

std::string attachments_bytes(const Attachments& attachments) {
    return file_bytes(nullptr, attachments);
}

Attachments parse_attachments(std::string_view bytes) {
    const Json header = take_header(bytes);
    return decode_frames(header, bytes).attachments;
}

}  // namespace kerf
