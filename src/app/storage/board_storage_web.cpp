// Passes each request on to packaging/web/storage.js.
#include "app/storage/board_storage.hpp"
#include "io/json/json.hpp"
#include "support/page.hpp"

namespace kerf {
namespace {

std::string required_answer(const char* request, const std::string& name) {
    std::optional<std::string> answer = ask_page(request, name);
    if (!answer) throw Error("the browser no longer has all of it");
    return std::move(*answer);
}

}  // namespace

std::optional<FileLock> BoardStorage::lock() const {
    return std::nullopt;
}

std::map<std::string, std::string> BoardStorage::records() const {
    return Json::parse(required_answer("records", ""));
}

std::optional<std::string> BoardStorage::board_before_reload() {
    return ask_page("boardBeforeReload");
}

bool BoardStorage::fetch(const std::string& id) {
    return ask_page("fetchBoard", id).has_value();
}

std::string BoardStorage::read_record(const std::string& id) const {
    return required_answer("readRecord", id);
}

std::string BoardStorage::read_blob(const std::string& name) const {
    return required_answer("readBlob", name);
}

std::optional<std::size_t> BoardStorage::blob_size(const std::string& name) {
    const std::optional<std::string> size = ask_page("blobSize", name);
    return size ? std::optional(std::stoul(*size)) : std::nullopt;
}

void BoardStorage::write(const std::string& id, const std::string& record,
                         const std::map<std::string, std::string>& blobs) {
    for (const auto& [name, bytes] : blobs) ask_page("addBlob", name, bytes);
    ask_page("writeRecord", id, record);
}

bool BoardStorage::is_writing() {
    return ask_page("isWriting").has_value();
}

std::optional<std::string> BoardStorage::late_failure() {
    return ask_page("failure");
}

void BoardStorage::remove(const std::vector<std::string>& ids) const {
    ask_page("removeRecords", "", Json(ids).dump());
}

}  // namespace kerf
