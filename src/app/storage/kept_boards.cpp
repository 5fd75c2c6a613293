#include "app/storage/kept_boards.hpp"

#include <chrono>

#include "io/json/schema.hpp"
#include "support/compression.hpp"
#include "support/unicode.hpp"

namespace kerf {

void fields(auto& each, BlobEntry& blob) {
    each.required("name", blob.name);
    each.required("bytes", blob.bytes);
}

void fields(auto& each, KeptBoard& kept) {
    each.required("involvement", kept.involvement);
    each.required("time", kept.time);
    each.optional("title", kept.title);
    each.optional("pieces", kept.pieces);
    each.optional("picture", kept.picture);
    each.required("root", kept.root);
    each.required("blobs", kept.blobs);
}

namespace {

constexpr int kRecordVersion = 1;
constexpr double kSecondsInDay = 86'400.0;

KeptBoard parse_record(const std::string& id, const std::string& text) {
    auto kept = read_as<KeptBoard>(parse_json(text), kRecordVersion);
    kept.id = id;
    return kept;
}

KeptBoard autosave_of_0_2(const fs::path& file) {
    std::error_code ignored;
    const std::chrono::duration<double> age =
        fs::file_time_type::clock::now() - fs::last_write_time(file, ignored);
    return {.id = file.filename().string(),
            .time = seconds_since_1970() - age.count(),
            .title = "From Kerf 0.2",
            .file = file};
}

// Adds up the size of boards. A blob that several of them share counts once.
class SpaceBudget {
public:
    explicit SpaceBudget(std::uint64_t bytes) : left_(bytes) {}

    void add_for_free(const KeptBoard& kept) {
        for (const BlobEntry& blob : kept.blobs) counted_.insert(blob.name);
    }
    [[nodiscard]] bool add_if_it_fits(const KeptBoard& kept) {
        std::uint64_t bytes = kept.picture.size() + kept.blobs.size() * sizeof(BlobEntry);
        for (const BlobEntry& blob : kept.blobs) bytes += counted_.contains(blob.name) ? 0 : blob.bytes;
        if (bytes > left_) return false;
        left_ -= bytes;
        add_for_free(kept);
        return true;
    }

private:
    std::uint64_t left_;
    BlobNames counted_;
};

}  // namespace

double seconds_since_1970() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::vector<KeptBoard> KeptBoards::list() const {
    std::vector<KeptBoard> boards;
    if (config_folder_.empty()) return boards;
    for (const auto& [id, text] : storage_.records()) {
        try {
            boards.push_back(parse_record(id, text));
        } catch (const Error&) {
            // It is listed all the same, so that opening it tells the user what is wrong.
            boards.push_back({.id = id, .title = "Cannot be read", .is_unreadable = true});
        }
    }
    for (const fs::path& file : list_folder(config_folder_ / "autosaves")) {
        if (file.extension() == kBoardExtension) boards.push_back(autosave_of_0_2(file));
    }
    std::ranges::stable_sort(boards, std::greater(), &KeptBoard::time);
    return boards;
}

std::vector<KeptBoard> KeptBoards::list_to_resume() const {
    std::vector<KeptBoard> boards = list();
    const std::optional<std::string> own = BoardStorage::board_before_reload();
    std::erase_if(boards, [&](const KeptBoard& kept) {
        return kept.involvement == Involvement::Shown && kept.id != own;
    });
    std::stable_partition(boards.begin(), boards.end(),
                          [&](const KeptBoard& kept) { return kept.id == own; });
    return boards;
}

SavedBoard KeptBoards::read(const KeptBoard& kept) const {
    if (!kept.file.empty()) return read_board(kept.file);
    std::optional<FileLock> lock;
    try {
        lock = storage_.lock();
    } catch (const FileError&) {
        // A folder that cannot be written is read without the lock.
    }
    const auto read_blob = [&](const std::string& name) {
        const std::string bytes = storage_.read_blob(name);
        std::string_view frame = bytes;
        return decompress_next(frame, kMaxFileBytes);
    };
    try {
        // Another window may have saved the board again since it was listed.
        DecodedBoard decoded =
            decode_board(parse_record(kept.id, storage_.read_record(kept.id)).root, read_blob);
        require_in_board(decoded.board.has_value(), "it holds only models");
        return {std::move(*decoded.board), std::move(decoded.attachments)};
    } catch (const std::exception& error) {
        throw Error(
            fmt::format("the kept board {} cannot be opened: {}", in_quotes(kept.title), error.what()));
    }
}

std::size_t KeptBoards::save(KeptBoard kept, const SavedBoard& saved) {
    const std::optional<FileLock> lock = storage_.lock();
    std::map<std::string, std::optional<std::size_t>> sizes;
    std::map<std::string, std::string> new_blobs;
    const auto has = [&](const std::string& name) {
        if (!sizes.contains(name)) sizes[name] = storage_.blob_size(name);
        return sizes[name].has_value();
    };
    const auto add = [&](const std::string& name, std::string_view bytes) {
        sizes[name] = (new_blobs[name] = compress(bytes)).size();
    };
    const StoredBlob root = encoder_.encode(&saved.board, saved.attachments, {has, add});
    kept.root = root.name;
    kept.pieces = count_of(saved.board.bodies);
    for (const std::string& name : root.needs)
        kept.blobs.push_back({name, static_cast<std::uint32_t>(sizes[name].value())});
    const std::string record = write_versioned(write(kept), kRecordVersion);
    storage_.write(kept.id, record, new_blobs);
    std::size_t bytes = record.size();
    for (const auto& [name, blob] : new_blobs) bytes += blob.size();
    return bytes;
}

// Work has the first claim on the space. A board without any stays for a day, as another tab may be showing
// it. Kerf 0.2's saves, and records that cannot be read, are never removed.
void KeptBoards::prune(const std::string& spared, const KeepingLimits& limits) const {
    const std::optional<FileLock> lock = storage_.lock();
    std::vector<KeptBoard> boards = list();
    std::erase_if(boards, [](const KeptBoard& kept) { return kept.is_unreadable || !kept.file.empty(); });
    const auto resumable = std::ranges::find_if(
        boards, [](const KeptBoard& kept) { return kept.involvement != Involvement::Shown; });
    const std::string to_resume = resumable == boards.end() ? "" : resumable->id;
    std::stable_partition(boards.begin(), boards.end(),
                          [](const KeptBoard& kept) { return kept.involvement == Involvement::Edited; });
    SpaceBudget space(limits.bytes);
    std::vector<std::string> removed;
    for (std::size_t k = 0; k < boards.size(); ++k) {
        const KeptBoard& kept = boards[k];
        const bool is_work = kept.involvement == Involvement::Edited;
        const double days = (seconds_since_1970() - kept.time) / kSecondsInDay;
        const bool is_too_old = is_work ? k >= limits.ageless_count && days > limits.days : days > 1.0;
        if ((is_work && k == 0) || kept.id == spared || kept.id == to_resume) {
            space.add_for_free(kept);
        } else if (is_too_old || !space.add_if_it_fits(kept)) {
            removed.push_back(kept.id);
        }
    }
    storage_.remove(removed);
}

}  // namespace kerf
