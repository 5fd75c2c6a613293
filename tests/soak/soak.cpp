// Cuts until the given number of cuts is reached (100,000 by default), and checks every one.
// Usage: kerf_soak [COUNT [FIRST_SEED [KIND]]]. Without a kind, each kind gets its share of the count.
#include <functional>
#include <iostream>
#include <string>

#include "helpers/option_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/solid_checks.hpp"
#include "helpers/stroke_checks.hpp"

namespace {

using namespace kerf::test;

struct Kind {
    std::string name;
    std::size_t percent = 100;
    std::function<std::size_t(std::uint64_t)> run_seed;  ///< This returns the number of cuts made.
};

std::size_t run_planes(std::uint64_t seed, CutStats& stats) {
    constexpr std::uint64_t kChainsPerShaving = 250;
    const std::size_t before = stats.cuts;
    if (seed % kChainsPerShaving != 0) {
        random_chain(seed, 24, stats);
    } else {
        const std::array meshes{cube(), torus(), nested_balls({1.0, 0.5}), sponge(), ball(3)};
        const std::uint64_t round = seed / kChainsPerShaving;
        shave(kerf::prepare(meshes[round % meshes.size()]), seed, 1000,
              std::pow(10.0, -2.0 - static_cast<double>(round % 4)), stats);
    }
    return stats.cuts - before;
}

std::size_t run_strokes(std::uint64_t seed, StrokeStats& stats) {
    const std::size_t before = stats.strokes;
    random_stroke_chain(seed, seed % 10 == 0 ? 100 : 8, stats);
    return stats.strokes - before;
}

std::size_t run_solids(std::uint64_t seed, SolidStats& stats) {
    const std::size_t before = stats.operations;
    random_solid_chain(seed, seed % 50 == 0 ? 100 : 10, stats);
    return stats.operations - before;
}

std::size_t run_voxels(std::uint64_t seed) {
    check_random_voxels(seed);
    return 2;
}

std::size_t count_failures(const Kind& kind, std::size_t wanted, std::uint64_t seed) {
    std::size_t cuts = 0;
    std::size_t failures = 0;
    for (; cuts + failures < wanted; ++seed) {
        try {
            cuts += kind.run_seed(seed);
        } catch (const std::exception& error) {
            std::cout << kind.name << ", seed " << seed << ": " << error.what() << '\n';
            ++failures;
        }
    }
    std::cout << kind.name << ": " << cuts << " cuts, " << failures << " failures\n";
    return failures;
}

void print(const CutStats& stats) {
    std::cout
        << "Of the planes, " << stats.too_thin << " more were too thin to make\n"
        << stats.film_overlaps << " caps overlap where rounding had made their parent pass through itself\n"
        << stats.past_1e5
        << " cuts changed the volume by more than 1e-5, all of parents whose volume over area was below "
        << stats.thickest_past_1e5 << " tolerances\n";
}

}  // namespace

int main(int count, char** words) {
    const std::size_t wanted = count > 1 ? std::strtoull(words[1], nullptr, 10) : 100'000;
    const std::uint64_t first_seed = count > 2 ? std::strtoull(words[2], nullptr, 10) : 0;
    CutStats stats;
    StrokeStats strokes;
    SolidStats solids;
    const std::vector<Kind> kinds{
        {"planes", 100, [&](std::uint64_t seed) { return run_planes(seed, stats); }},
        {"strokes", 100, [&](std::uint64_t seed) { return run_strokes(seed, strokes); }},
        {"solids", 100, [&](std::uint64_t seed) { return run_solids(seed, solids); }},
        {"voxels", 4, run_voxels},
        {"mixed", 50, [](std::uint64_t seed) { return random_mixed_chain(seed, 16); }},
        {"heaps", 1, [](std::uint64_t seed) { return random_heap_chain(seed, 8); }}};
    std::size_t failures = 0;
    for (const Kind& kind : kinds) {
        if (count <= 3) failures += count_failures(kind, wanted * kind.percent / 100, first_seed);
        if (count > 3 && kind.name == words[3]) failures += count_failures(kind, wanted, first_seed);
    }
    if (stats.cuts > 0) print(stats);
    if (strokes.strokes > 0)
        std::cout << "Of the strokes, " << strokes.misses << " cut nothing, and " << strokes.folded
                  << " left a wall that overlaps itself where the parent is a film\n";
    if (solids.operations > 0) std::cout << "Of the solids, " << solids.misses << " cut nothing\n";
    return failures == 0 ? 0 : 1;
}
