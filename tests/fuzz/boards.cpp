// Fuzzes the readers of boards. A checksum or a hash would stop nearly every changed input at the door, so
// the input stands for what lies inside those: an archive of version 1, or the blobs of version 2.
#include "fuzz/readers.hpp"
#include "simulation/board/board_codec.hpp"
#include "simulation/board/board_version_1.hpp"
#include "simulation/commands/recording_file.hpp"
#include "support/compression.hpp"

namespace kerf::test {
namespace {

constexpr std::string_view kBlobMark = "\nBLOB ";

// A board that opens must also be fit to use.
void use_board(const Board& board) {
    for (const Body& body : board.bodies) static_cast<void>(body.surface());
    static_cast<void>(board_bytes({board}));
}

// The root comes first. Each further blob follows the mark and its name.
void read_marked_blobs(std::string_view bytes) {
    const auto source = [&](const std::string& name) {
        const std::size_t mark = name.empty() ? 0 : bytes.find(std::string(kBlobMark) + name);
        if (mark == std::string_view::npos) throw Error(kDamagedFile);
        const std::string_view rest = bytes.substr(name.empty() ? 0 : mark + kBlobMark.size() + name.size());
        return std::string(rest.substr(0, rest.find(kBlobMark)));
    };
    if (const DecodedBoard decoded = decode_board("", source); decoded.board) use_board(*decoded.board);
}

}  // namespace

void fuzz_board_readers(const std::string& bytes) {
    attempt([&] { use_board(parse_board(bytes).board); });
    attempt([&] { use_board(migrate_board_version_1(bytes).board); });
    attempt([&] { read_marked_blobs(bytes); });
    attempt([&] { return parse_recording(bytes); });
}

std::vector<std::string> board_seeds(const std::string& file) {
    std::string_view frames = std::string_view(file).substr(file.find('\n') + 1);
    const std::string archive = decompress_next(frames, kMaxFileBytes);
    const SavedBoard saved = parse_board(file);
    std::map<std::string, std::string> blobs;
    const BlobSink sink{[&](const std::string& name) { return blobs.contains(name); },
                        [&](const std::string& name, std::string_view blob) { blobs[name] = blob; }};
    std::string marked =
        blobs.extract(BoardEncoder().encode(&saved.board, saved.attachments, sink).name).mapped();
    for (const auto& [name, blob] : blobs) marked.append(kBlobMark).append(name).append(blob);
    return {file, archive, marked, board_bytes(saved)};
}

}  // namespace kerf::test
