// What a command does to the files that are there already, and what it leaves if it is killed.
#include <csignal>
#include "helpers/temp_folder.hpp"

namespace kerf::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(ReplacingFiles, ForceLeavesNoPieceOfAnEarlierRunAndEveryOtherFile) {
    const TempFolder temp;
    ASSERT_EQ(temp.kerf("shatter kiwi --pieces 4 --out out").status, 0);
    ASSERT_EQ(temp.kerf("cut cube --plane 1,1,1,0 --one-file --out out").status, 0);
    for (const char* name : {"notes.txt", "piece-7.obj", "piece-001-mine.obj"})
        temp.put(std::string("out/") + name, "mine");
    ASSERT_EQ(temp.kerf("cut cube --plane 1,1,1,0 --format stl --out out/ --force").status, 0);
    EXPECT_EQ(temp.shell("LC_ALL=C ls -A out").out,
              "notes.txt\npiece-000.stl\npiece-001-mine.obj\npiece-001.stl\npiece-7.obj\n");
}

TEST(ReplacingFiles, ForceLeavesNoFrameOfALongerReplay) {
    const TempFolder temp;
    temp.put("still.json", R"({"version": 1, "commands": [{"do": "show", "model": "cube"}]})");
    temp.put("frames/frame-00007.png", "old");
    ASSERT_EQ(temp.kerf("replay still.json --frames frames --size 64x64 --quality low --force").err, "");
    EXPECT_EQ(temp.shell("ls -A frames").out, "frame-00000.png\n");
}

TEST(ReplacingFiles, AReplacedFileKeepsItsPermissions) {
    const TempFolder temp;
    for (const fs::perms mode : {fs::perms{0600}, fs::perms{0664}}) {
        fs::permissions(temp.put("out.stl", "old"), mode);
        ASSERT_EQ(temp.kerf("bend rail --track oval --out out.stl --force").status, 0);
        EXPECT_GT(fs::file_size(temp / "out.stl"), 84U);
        EXPECT_EQ(fs::status(temp / "out.stl").permissions(), mode);
    }
}

TEST(ReplacingFiles, TheFileIsSyncedBeforeItsRenameAndTheFolderAfter) {
    const TempFolder temp;
    fs::create_directory(temp / "out");
    const ShellResult traced = temp.shell("strace -f -y -e trace=fsync,/^rename " + program() +
                                          " bend rail --track oval --out out/a.stl");
    EXPECT_THAT(traced.err, ContainsRegex("fsync[^\n]*part/0>.*rename[^\n]*out/a.stl.*fsync[^\n]*/out>"));
}

TEST(ReplacingFiles, WhatAKilledRunLeftIsRemovedByTheNextButNotWhatALiveOneHolds) {
    const TempFolder temp;
    FileTransaction alive(false);
    alive.add(temp / "alive.txt", "alive");
    const fs::path old_part = temp.put(".kerf-0a1b2c3d.part", "from release 0.2");
    fs::last_write_time(old_part, fs::file_time_type::clock::now() - std::chrono::hours(1));
    // The tracer kills the program just as it is about to sync its first file.
    const std::string cut = program() + " cut cube --plane 1,0,0,0 --out out";
    EXPECT_EQ(temp.shell("strace -f -e trace=fsync -e inject=fsync:signal=KILL " + cut + "; exit $?").status,
              128 + SIGKILL);
    EXPECT_EQ(temp.shell("ls -d .*.part | wc -l").out, "2\n");
    EXPECT_EQ(temp.shell(cut).status, 0);
    alive.commit();
    EXPECT_EQ(temp.shell("find . -name '*.part'; cat alive.txt").out, "alive");
}

TEST(ReplacingFiles, AFileThatAppearsBeforeTheCommitIsNotReplaced) {
    const TempFolder temp;
    FileTransaction files(false);
    files.add(temp / "a.txt", "late");
    temp.put("a.txt", "first");
    EXPECT_THAT(error_of([&] { return files.commit(), 0; }), HasSubstr("the file exists"));
    EXPECT_EQ(read_file(temp / "a.txt"), "first");
}

TEST(ReplacingFiles, AFileThatIsTooLargeIsAnErrorAndLeavesTheOldOne) {
    const TempFolder temp;
    temp.put("a.stl", "old");
    const ShellResult result =
        temp.shell("ulimit -f 4; " + program() + " bend rail --track oval --out a.stl --force");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("a.stl: cannot write: File too large"));
    EXPECT_EQ(read_file(temp / "a.stl"), "old");
}

}  // namespace
}  // namespace kerf::test
