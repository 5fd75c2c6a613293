#include "app/session/known_files.hpp"

namespace kerf {

void KnownFiles::add(const fs::path& file) {
    std::error_code error;
    written_at_[fs::canonical(file, error)] = fs::last_write_time(file, error);
}

bool KnownFiles::may_write(const fs::path& file) const {
    std::error_code error;
    if (!fs::exists(file, error)) return true;
    const auto found = written_at_.find(fs::canonical(file, error));
    return found != written_at_.end() && found->second == fs::last_write_time(file, error);
}

}  // namespace kerf
