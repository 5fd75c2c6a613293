#include "app/storage/config_file.hpp"

#include "support/file_transaction.hpp"

namespace kerf {

ConfigText read_config_text(const fs::path& file) {
    std::error_code error;
    return fs::exists(file, error) ? ConfigText(read_file(file, kMaxJsonBytes)) : std::nullopt;
}

void change_config_text(const fs::path& file, const std::function<std::string(const ConfigText&)>& change) {
    const FileLock lock = lock_folder(file.parent_path());
    save_file(file, change(read_config_text(file)));
}

}  // namespace kerf
