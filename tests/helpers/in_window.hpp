// A fixture that opens the real window under Xvfb, and drives it with xdotool.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "helpers/temp_folder.hpp"

namespace kerf::test {

// Events wait in order however slow the frames are. So once the screenshot that `frame` has asked for is
// saved, all earlier events have been handled, and all loads have ended. It asks only once, since a second
// screenshot would end the next wait too soon. The panels take the first three frames to find their places.
inline constexpr const char* kDriver = R"(
    set -e
    Xvfb -displayfd 5 -screen 0 1280x720x24 -noreset 5>display 2>/dev/null & server=$!
    trap 'kill $server $kerf 2>/dev/null || true' EXIT
    until [ -s display ]; do sleep 0.05; done
    export DISPLAY=:$(cat display)
    rm display
    "$@" --report report.json & kerf=$!
    await() { until [ -e "$1" ]; do kill -0 $kerf; [ $SECONDS -lt 120 ]; sleep 0.03; done; }
    frame() { rm -f kerf-screenshot.png; xdotool key F12; await kerf-screenshot.png; }
    drag() { xdotool mousemove $1 $2 mousedown 1 mousemove $3 $4 mouseup 1; }
    click() { xdotool mousemove $1 $2; frame; xdotool click 1; frame; }
    until xdotool search --onlyvisible --name '^Kerf$' >/dev/null; do kill -0 $kerf; sleep 0.05; done
    xdotool mousemove 640 690
    frame; frame; frame
    . ./actions
    frame
    kill -${signal:-TERM} $kerf
    wait $kerf
)";

struct InWindow : ::testing::Test {
    Json drive(const std::string& arguments, const std::string& actions) {
        temp.put("driver", kDriver);
        temp.put("actions", actions + "\n");
        const ShellResult result = temp.shell("bash driver " + program() + " " + arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        errors = result.err;
        return temp.json("report.json");
    }

    static std::string at(const Json& report, const char* landmark, int right = 0, int down = 0) {
        const Json& place = report["landmarks"][landmark];
        return fmt::format(" {} {} ", place[0].get<int>() + right, place[1].get<int>() + down);
    }

    static double total_volume(const Json& report) {
        double sum = 0.0;
        for (const Json& body : report["bodies"]) sum += body["volume"].get<double>();
        return sum;
    }

    TempFolder temp;
    std::string errors;
};

}  // namespace kerf::test
