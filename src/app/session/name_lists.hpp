// Lists the fruit, tracks and so on for the panels, without reading their folders in every frame.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "io/assets.hpp"
#include "lesson/course/chapter.hpp"

namespace kerf {

class NameLists {
public:
    explicit NameLists(Assets assets) : assets_(std::move(assets)) {}

    [[nodiscard]] const std::vector<std::string>& operator()(const char* kind) {
        const auto [list, is_new] = lists_.try_emplace(kind);
        if (is_new) list->second = assets_.names(kind);
        return list->second;
    }
    [[nodiscard]] const std::vector<ChapterText>& chapters() {
        if (chapters_.empty()) chapters_ = read_course(assets_);
        return chapters_;
    }
    /// Call this when the user may have added a file, such as after a visit to another window.
    void refresh() {
        lists_.clear();
        chapters_.clear();
    }

private:
    Assets assets_;
    std::map<std::string, std::vector<std::string>> lists_;
    std::vector<ChapterText> chapters_;
};

}  // namespace kerf
