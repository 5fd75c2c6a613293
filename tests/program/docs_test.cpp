// The lesson and the manual point into the source, so these tests notice when the source moves on without
// them.
#include <regex>
#include <set>

#include "helpers/temp_folder.hpp"
#include "lesson/lesson.hpp"

namespace kerf::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

fs::path in_repository(const fs::path& file) {
    return fs::path(KERF_SOURCE_DIR) / file;
}

std::vector<StepText> steps_of(const char* topic, std::size_t count) {
    return read_steps(built_assets().resolve("lesson", topic), count);
}

// Splits "split() in library/cut/split.cpp" into the function and its file.
std::pair<std::string, fs::path> source_of(const StepText& step) {
    std::smatch match;
    EXPECT_TRUE(std::regex_search(step.function, match, std::regex(R"(([\w:]+\()\) in (\S+))")))
        << step.function;
    return {match[1], in_repository("src") / match[2].str()};
}

TEST(Docs, EachStepOfALessonNamesARealFunction) {
    for (const auto& steps :
         {steps_of("cut", kCutSteps), steps_of("bend", kBendSteps), steps_of("shortcuts", kShortcuts),
          steps_of("knife", kKnifeSteps), steps_of("slicer", 1)}) {
        for (const StepText& step : steps) {
            const auto [function, file] = source_of(step);
            EXPECT_NE(read_file(file).find(function), std::string::npos) << step.function;
        }
    }
}

TEST(Docs, TheCutsStepsAreNumberedAlikeEverywhere) {
    const std::string manual = read_file(in_repository("docs/how-a-mesh-is-cut.md"));
    int number = 0;
    for (const StepText& step : steps_of("cut", kCutSteps)) {
        const std::string digit = std::to_string(++number);
        EXPECT_THAT(manual, HasSubstr("## " + digit + ". " + step.title));
        // The first step is the program's own, and its header gives the number.
        const fs::path source = source_of(step).second.replace_extension(number == 1 ? ".hpp" : ".cpp");
        EXPECT_THAT(read_file(source), ContainsRegex("[Ss]teps? ([0-9] and )?" + digit));
    }
}

TEST(Docs, EveryLinkLeadsToAFile) {
    const std::regex link(R"(\]\(([^)#:]+)[)#])");
    std::vector<fs::path> pages{in_repository("README.md")};
    for (const fs::directory_entry& entry : fs::directory_iterator(in_repository("docs"))) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    int links = 0;
    for (const fs::path& page : pages) {
        const std::string text = read_file(page);
        for (std::sregex_iterator match(text.begin(), text.end(), link); match != std::sregex_iterator();
             ++match, ++links)
            EXPECT_TRUE(fs::exists(page.parent_path() / (*match)[1].str())) << page << ": " << (*match)[1];
    }
    EXPECT_GT(links, 50);
}

template <class... Commands>
std::multiset<std::string> names_in(const std::variant<Commands...>& /*list*/) {
    return {std::string(Commands::kName)...};
}

TEST(Docs, EachCommandHasANameOfItsOwnAndIsInTheManual) {
    const std::string manual = read_file(in_repository("docs/formats.md"));
    const std::multiset<std::string> names = names_in(Command());
    for (const std::string& name : names) {
        EXPECT_EQ(names.count(name), 1U) << name;
        EXPECT_THAT(manual, HasSubstr("`" + name + "`"));
    }
}

}  // namespace
}  // namespace kerf::test
