// A fixture that opens the real window under Xvfb, and drives it with xdotool.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "helpers/temp_folder.hpp"

namespace kerf::test {

// Events wait in order however slow the frames are. Only the first frames must be awaited, in which the
// panels find their places: a screenshot that has been saved shows that one more has been drawn.
inline constexpr const char* kDriver = R"(
    set -e
    Xvfb -displayfd 5 -screen 0 1280x720x24 -noreset 5>display 2>/dev/null & server=$!
    trap 'kill $server $kerf 2>/dev/null || true' EXIT
    until [ -s display ]; do sleep 0.05; done
    export DISPLAY=:$(cat display)
    rm display
    "$@" --report report.json & kerf=$!
    frame() {
        rm -f kerf-screenshot*.png
        for try in $(seq 240); do
            [ $((try % 20)) != 1 ] || xdotool key p
            sleep 0.1
            kill -0 $kerf
            [ ! -e kerf-screenshot.png ] || return 0
        done
        return 1
    }
    drag() { xdotool mousemove $1 $2 mousedown 1 mousemove $3 $4 mouseup 1; }
    click() { xdotool mousemove $1 $2; frame; xdotool click 1; frame; }
    await() { for try in $(seq 600); do [ ! -e "$1" ] || return 0; sleep 0.05; done; return 1; }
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
