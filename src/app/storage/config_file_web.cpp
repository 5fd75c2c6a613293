// A page keeps these files in localStorage, which is written at once and is the same in every tab.
#include "app/storage/config_file.hpp"
#include "support/page.hpp"

namespace kerf {

ConfigText read_config_text(const fs::path& file) {
    return with_file_in_errors(file, [&] { return ask_page("readConfig", file.filename().string()); });
}

void change_config_text(const fs::path& file, const std::function<std::string(const ConfigText&)>& change) {
    const std::string text = change(read_config_text(file));
    with_file_in_errors(file, [&] { return ask_page("writeConfig", file.filename().string(), text); });
}

}  // namespace kerf
