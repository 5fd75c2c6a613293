#include "simulation/rail/path_patch.hpp"

#include <algorithm>
#include <cmath>

namespace kerf {

KnotRange widened(const Track& track, const KnotRange& range, std::size_t reach) {
    const std::size_t all = track.knots.size();
    if (!track.closed) {
        const std::size_t first = range.first - std::min(range.first, reach);
        return {first, std::min(range.first + range.count + reach, all) - first};
    }
    const std::size_t before = std::min(reach, (all - range.count) / 2);
    return {(range.first + all - before) % all, std::min(range.count + before + reach, all)};
}

Track part_of(const Track& track, const KnotRange& range) {
    Track part{track.closed && range.count == track.knots.size(), track.frames, {}, track.bank};
    part.knots.reserve(range.count);
    for (std::size_t k = 0; k < range.count; ++k)
        part.knots.push_back(track.knots[(range.first + k) % track.knots.size()]);
    return part;
}

PathPatch patch_for(const Path& path, const Track& track, const KnotRange& changed) {
    // A knot turns its neighbours' handles, so the curve changes for two segments on each side. The handles
    // at the ends of those depend on one knot more.
    const std::size_t all = track.knots.size();
    const KnotRange moved = widened(track, changed, 2);
    const KnotRange known = widened(track, changed, 3);
    const Track part =
        part_of(with_handles(part_of(track, known)), {(moved.first + all - known.first) % all, moved.count});

    const double step = path.sample_step();
    const double from = path.knots()[moved.first];
    const double to = path.knots()[(moved.first + moved.count - 1) % all] +
                      (moved.first + moved.count > all ? path.length() : 0.0);
    const double first_row = std::min(std::round(from / step), std::round(path.length() / step) - 1.0);
    const double rows = std::max(std::round(to / step) - first_row, 1.0);
    std::vector<Frame> frames = sample_frames(part, Curve(part), static_cast<std::size_t>(rows));

    // Up must meet that of the unchanged rows at both ends.
    const double first_roll = roll_to(frames.front(), path.frame_at(from).up);
    const double change =
        std::remainder(roll_to(frames.back(), path.frame_at(to).up) - first_roll, glm::radians(360.0));
    for (std::size_t k = 0; k < frames.size(); ++k)
        roll(frames[k], first_roll + change * static_cast<double>(k) / rows);
    return {static_cast<std::size_t>(first_row), Path(frames, rows * step, false)};
}

double PatchedPath::into_patch(double distance) const {
    const double half = patch->rows.length() / 2.0;
    const double from_middle = distance - static_cast<double>(patch->first_row) * whole->sample_step() - half;
    return half + (whole->closed() ? from_middle - whole->length() * std::round(from_middle / whole->length())
                                   : from_middle);
}

bool PatchedPath::is_patched(double distance, double reach) const {
    return patch &&
           std::abs(into_patch(distance) - patch->rows.length() / 2.0) <= patch->rows.length() / 2.0 + reach;
}

Frame PatchedPath::frame_at(double distance) const {
    return is_patched(distance) ? patch->rows.frame_at(into_patch(distance)) : whole->frame_at(distance);
}

void PatchedPath::bend(std::span<Vertex> vertices, const glm::dvec3& shift) const {
    if (!patch) return whole->bend(vertices, shift);
    for (Vertex& vertex : vertices) {
        const auto z = static_cast<double>(vertex.position.z);
        if (is_patched(z + shift.z)) {
            patch->rows.bend({&vertex, 1}, {shift.x, shift.y, into_patch(z + shift.z) - z});
        } else {
            whole->bend({&vertex, 1}, shift);
        }
    }
}

}  // namespace kerf
