// The boards that Kerf keeps by itself: how they are listed, saved and read, and for how long they stay.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "app/storage/board_storage.hpp"
#include "simulation/board/board_codec.hpp"
#include "simulation/board/board_file.hpp"
#include "support/platform.hpp"

namespace kerf {

/// How much the user has done to a board.
enum class Involvement {
    Shown,   ///< The run began with it. It is stored so that the first cut has little left to write.
    Opened,  ///< The user chose it, or reset to it. The next run may continue with it.
    Edited,  ///< It holds work, and is listed under File.
};

[[nodiscard]] constexpr auto names_of(Involvement /*unused*/) {
    return std::array{"shown", "opened", "edited"};
}

struct BlobEntry {
    std::string name;
    std::uint32_t bytes = 0;
};

struct KeptBoard {
    std::string id;
    Involvement involvement = Involvement::Edited;
    double time = 0.0;  ///< This is in seconds since 1970.
    std::string title{};
    std::uint32_t pieces = 0;
    std::string picture{};  ///< This is a JPEG in Base64, or empty.
    std::string root{};
    std::vector<BlobEntry> blobs{};

    /// The next two are not stored. An automatic save of Kerf 0.2 is a whole file instead of blobs.
    fs::path file{};
    bool is_unreadable = false;
};

/// Returns the present time in the unit of KeptBoard::time.
[[nodiscard]] double seconds_since_1970();

/// The boards stay within these limits, apart from the newest.
struct KeepingLimits {
    double days = 90.0;
    std::size_t ageless_count = 10;  ///< This many of the newest boards stay however old they are.
    std::uint64_t bytes = std::uint64_t{kIsWeb ? 300 : 1000} << 20U;
};

/// The functions throw Error. An object is for one thread, but any number of them may share a folder.
class KeptBoards {
public:
    explicit KeptBoards(const fs::path& config_folder)
        : config_folder_(config_folder), storage_(config_folder) {}

    /// Lists all boards, newest first.
    [[nodiscard]] std::vector<KeptBoard> list() const;
    /// Lists the boards that a run may continue with, best first.
    [[nodiscard]] std::vector<KeptBoard> list_to_resume() const;
    /// BoardStorage::fetch() must have returned true for the board.
    [[nodiscard]] SavedBoard read(const KeptBoard& kept) const;

    /// Stores the board under `kept.id`, and fills in its blobs. Returns the number of bytes written.
    std::size_t save(KeptBoard kept, const SavedBoard& saved);
    /// Removes what is past the limits, but never the board `spared`.
    void prune(const std::string& spared, const KeepingLimits& limits = {}) const;

private:
    fs::path config_folder_;
    BoardStorage storage_;
    BoardEncoder encoder_;
};

}  // namespace kerf
