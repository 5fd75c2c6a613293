#include "app/session/play_clips.hpp"

#include "support/text.hpp"

namespace kerf {

command::Play first_play_for(const ModelAsset& asset) {
    // Of several walks, the one with the shortest name is the plain one.
    const auto rank = [](const Clip& clip) {
        const std::string name = lower_case(clip.name);
        if (name.find("walk") != std::string::npos) return std::pair(0, name.size());
        return name.find("idle") != std::string::npos ? std::pair(1, name.size())
                                                      : std::pair(2, std::size_t{0});
    };
    return {asset.name, std::ranges::min_element(asset.rig->clips, {}, rank)->name};
}

const Body* newest_character(const Scene& scene) {
    const Body* newest = nullptr;
    for (const Body& body : scene.bodies.all())
        newest = body.born == 0 && body.asset->has_clips() ? &body : newest;
    return newest;
}

}  // namespace kerf
