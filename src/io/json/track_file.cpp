#include "io/json/track_file.hpp"

#include "io/json/schema.hpp"
#include "library/bend/sweep.hpp"

namespace kerf {

// Version 2 adds the knots' scales, and version 3 the bank.
constexpr int kTrackVersion = 3;

Track read_track(const fs::path& file) {
    return read_file_as<Track>(file, kTrackVersion,
                               [](const Track& track) { static_cast<void>(Curve(track)); });
}

std::string track_text(const Track& track) {
    return write_versioned(write(track), kTrackVersion);
}

void fields(FieldReader& each, std::tuple<SweepProfile>& file) {
    each.required("outlines", std::get<0>(file));
}

SweepProfile read_profile(const fs::path& file) {
    constexpr int kProfileVersion = 1;
    return std::get<0>(read_file_as<std::tuple<SweepProfile>>(
        file, kProfileVersion, [](const std::tuple<SweepProfile>& read) {
            static_cast<void>(extrude(std::get<0>(read), std::array{0.0, 1.0}, false, kMaxTriangles));
        }));
}

}  // namespace kerf
