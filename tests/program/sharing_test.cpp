// These save pictures and videos as a user does. The videos are read by libvpx's own player.
#include "app/session/footage.hpp"
#include "app/window/captures.hpp"
#include "helpers/in_app.hpp"
#include "helpers/in_window.hpp"
#include "io/image_file.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

// Returns the brightness of the pixels of each frame, with rows from the top down.
std::vector<std::string> frames_of(const TempFolder& temp, const std::string& video, const glm::uvec2& size) {
    const ShellResult result = temp.shell("vpxdec --i420 -o frames.yuv " + video);
    EXPECT_EQ(result.status, 0) << result.err;
    const std::string bytes = read_file(temp / "frames.yuv");
    const std::size_t luma = std::size_t{size.x} * size.y;
    const std::size_t stride = luma + std::size_t{2} * ((size.x + 1) / 2) * ((size.y + 1) / 2);
    EXPECT_EQ(bytes.size() % stride, 0U);
    std::vector<std::string> frames(bytes.size() / stride);
    for (std::size_t k = 0; k < frames.size(); ++k) frames[k] = bytes.substr(k * stride, luma);
    return frames;
}

std::string melon_recording(int ticks, const std::string& more) {
    return fmt::format(R"({{"version": 3, "ticks": {}, "commands": [{{"do": "scene", "name": "melon"}}{}]}})",
                       ticks, more);
}

TEST(ReplayVideo, ShowsWhatThePictureShowsAndSlowsDownForACut) {
    const TempFolder temp;
    temp.put("still.json", melon_recording(240, ""));
    temp.put("cut.json",
             melon_recording(240, R"(, {"tick": 24, "do": "swipe", "from": [0, 1], "to": [0, -1]})"));
    ASSERT_EQ(
        temp.kerf(
                "replay still.json --size 161x91 --video still.webm --screenshot a.png --bare --quality low")
            .status,
        0);
    ASSERT_EQ(temp.kerf("replay cut.json --size 161x91 --video cut.webm").status, 0);
    const std::vector<std::string> frames = frames_of(temp, "still.webm", {161, 91});
    ASSERT_EQ(frames.size(), 31U);
    EXPECT_NEAR(static_cast<double>(frames_of(temp, "cut.webm", {161, 91}).size()), 31.0 + 40.0, 3.0);

    const Image picture = decode_image(read_file(temp / "a.png"));
    double error = 0.0;
    for (int k = 0; const char luma : frames.back()) {
        const glm::dvec3 color = picture.at(k % 161, 90 - k / 161);
        error += std::abs(16.0 + glm::dot(color, {0.257, 0.504, 0.098}) - static_cast<unsigned char>(luma));
        ++k;
    }
    EXPECT_LT(error / (161 * 91), 10.0);
}

TEST(ReplayVideo, RefusesAWrongNameOrAnExistingFileAndTakesARecordingOfNoLength) {
    const TempFolder temp;
    temp.put("short.json", melon_recording(0, ""));
    temp.put("mine.webm", "mine");
    EXPECT_THAT(temp.kerf("replay short.json --video a.mp4").err, HasSubstr("must end in .webm"));
    EXPECT_THAT(temp.kerf("replay short.json --video mine.webm").err, HasSubstr("--force"));
    EXPECT_EQ(read_file(temp / "mine.webm"), "mine");
    ASSERT_EQ(temp.kerf("replay short.json --video mine.webm --size 64x64 --force").status, 0);
    EXPECT_EQ(frames_of(temp, "mine.webm", {64, 64}).size(), 1U);
}

TEST(Pictures, ASizeTooLargeForMemoryIsRefused) {
    const TempFolder temp;
    std::string models;
    for (int k = 0; k < 500; ++k) models += " apple";
    const ShellResult result = temp.kerf("gallery --out a.png --size 8192x8192" + models);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("GB of memory"));
}

TEST(Pictures, HaveTheWindowsProportionsUpTo4K) {
    EXPECT_EQ(size_of(Capture::Picture, {1280, 720}, true), glm::ivec2(1920, 1080));
    EXPECT_EQ(size_of(Capture::Picture, {2560, 1440}, true), glm::ivec2(2560, 1440));
    EXPECT_EQ(size_of(Capture::Picture, {7680, 4320}, true), glm::ivec2(3840, 2160));
    EXPECT_EQ(size_of(Capture::LargePicture, {800, 800}, false), glm::ivec2(2160, 2160));
    EXPECT_EQ(size_of(Capture::Video, {391, 845}, false), glm::ivec2(392, 846));
}

TEST_F(InApp, FootageStillHoldsTheCutAfterALongPauseButNeverGrowsPastEightSeconds) {
    Footage footage;
    const auto film = [&](int seconds) {
        for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick) {
            app.session().tick();
            footage.follow(app.session());
        }
    };
    const auto shows_cut = [](const DrawList& frame) {
        return std::ranges::any_of(frame.items, &DrawItem::is_cut);
    };
    apply(command::OpenScene{"melon"});
    film(2);
    drag({0.0, 0.9}, {0.0, -0.9});
    film(60);
    EXPECT_FALSE(shows_cut(footage.frames().front()));
    EXPECT_TRUE(shows_cut(footage.frames().back()));
    apply(command::Toss{});
    film(20);
    EXPECT_EQ(footage.frames().size(), 240U);
}

TEST_F(InWindow, PSavesAFinishedPictureWithoutThePanels) {
    drive("cube --size 1280x200 --record shown.json",
          "rm kerf-screenshot.png; xdotool key p; await kerf-screenshot.png; mv kerf-screenshot.png p.png");
    ASSERT_EQ(
        temp.kerf("replay shown.json --bare --quality low --size 1920x300 --screenshot bare.png").status, 0);
    EXPECT_TRUE(decode_image(read_file(temp / "p.png")).pixels ==
                decode_image(read_file(temp / "bare.png")).pixels);
}

TEST_F(InWindow, VSavesAVideoAndCancelStopsOne) {
    drive("watermelon --size 640x360",
          "drag 640 230 640 500; frame; sleep 1; xdotool key v; await kerf-video.webm");
    const std::vector<std::string> frames = frames_of(temp, "kerf-video.webm", {640, 360});
    ASSERT_GT(frames.size(), 20U);
    EXPECT_NE(frames.front(), frames.back());

    fs::remove(temp / "kerf-video.webm");
    const Json busy = drive("cube", "xdotool key shift+p; frame; frame; frame; frame");
    const Json cancelled = drive(
        "", "drag 680 150 600 400; frame; sleep 4; xdotool key v; frame; click" + at(busy, "cancel_job"));
    EXPECT_THAT(cancelled["messages"].dump(), HasSubstr("The video was cancelled"));
    EXPECT_FALSE(fs::exists(temp / "kerf-video.webm"));
}

}  // namespace
}  // namespace kerf::test
