// Models in survey coordinates, where a float has steps of half a metre.
#include <fmt/format.h>

#include "helpers/gltf_file.hpp"
#include "helpers/model_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"

namespace kerf::test {
namespace {

struct FarModel : ::testing::Test {
    static constexpr glm::dvec3 kLow{500000.1, 5400000.1, 100.1};
    static constexpr glm::dvec3 kSize{0.9, 0.7, 0.4};

    FarModel() { temp.put("in.obj", box_as_obj(kLow, kSize)); }

    // The point at zero belongs to no face.
    static std::string box_as_obj(const glm::dvec3& low, const glm::dvec3& size) {
        std::string text = "v 0 0 0\n";
        for (const Triangle& triangle : cube().triangles) {
            for (const glm::dvec3& corner : corners_of(cube(), triangle))
                text += fmt::format("v {} {} {}\n", low.x + size.x * corner.x, low.y + size.y * corner.y,
                                    low.z + size.z * corner.z);
            text += "f -3 -2 -1\n";
        }
        return text;
    }

    std::vector<double> volumes(const std::string& arguments) {
        const Json report = report_of(temp, arguments + " --force --out out");
        std::vector<double> found;
        for (const Json& piece : report["pieces"]) found.push_back(piece["volume"]);
        std::ranges::sort(found);
        return found;
    }

    TempFolder temp;
};

TEST_F(FarModel, PiecesStayInItsCoordinatesInEveryFormatThatCanHoldThem) {
    for (const std::string format : {"obj", "ply", "glb", "3mf"}) {
        const Json report =
            report_of(temp, fmt::format("cut in.obj --plane 0,1,0,5400000.3 --out {0} --format {0}", format));
        EXPECT_EQ(report["notes"], Json::array());
        expect_bounds_of(import_model(temp / format / ("piece-000." + format)), kLow + glm::dvec3(0, 0.2, 0),
                         kLow + kSize, 1e-6);
    }
    expect_valid_glb(temp, "glb/*.glb");
    EXPECT_THAT(report_of(temp, "cut in.obj --plane 0,1,0,5400000.3 --out stl --format stl")["notes"].dump(),
                ::testing::HasSubstr("seven digits"));
    const Json info = report_of(temp, "info in.obj");
    EXPECT_NEAR(info["bounds"]["min"][1].get<double>(), kLow.y, 1e-6);
    EXPECT_NEAR(info["centre"][1].get<double>(), 5400000.45, 1e-6);
    EXPECT_THAT(temp.kerf("info in.obj").out, ::testing::HasSubstr("5400000.45"));
}

TEST_F(FarModel, StrokesToolsAndSitesAreInItsCoordinatesToo) {
    temp.put(
        "line.json",
        R"({"version": 1, "points": [[499990, 5400000.3, 0], [500010, 5400000.3, 0]], "along": [0, 0, 1]})");
    temp.put("tool.obj", box_as_obj(kLow - glm::dvec3(7.8), glm::dvec3(20, 8, 20)));
    for (const char* arguments :
         {"cut in.obj --stroke line.json", "cut in.obj --tool tool.obj",
          "cut in.obj --plane 0,1,0,5400000.3 --near 500000,5400000,100",
          "shatter in.obj --site 500000.5,5400000.2,100.2 --site 500000.5,5400000.4,100.2"})
        EXPECT_THAT(volumes(arguments), ::testing::Pointwise(::testing::DoubleNear(1e-5), {0.072, 0.18}))
            << arguments;
}

TEST_F(FarModel, AGltfNodeOrATextStlMayBeFarAway) {
    GltfFile file(moved(cube(), glm::dvec3(0.0), kSize));
    file.json["nodes"][0]["translation"] = {kLow.x, kLow.y, kLow.z};
    file.clip("grow", 0, "scale", {0, 1}, file.add({1, 1, 1, 2, 2, 2}, "VEC3", 3));
    expect_bounds_of(posed_model(file.save(temp), {"grow", 1}), kLow, kLow + 2.0 * kSize, 1e-6);
    report_of(temp, "cut in.gltf --plane 0,1,0,5400000.3 --format glb --one-file --out out");
    expect_bounds_of(posed_model(temp / "out/pieces.glb", {"grow", 1}), kLow, kLow + 2.0 * kSize, 1e-6);

    const char* stl = "solid\nvertex 5400000.1 0 0\nvertex 5400000.2 0 0\nvertex 5400000.1 0.1 0\nendsolid";
    expect_bounds_of(import_model(temp.put("a.stl", stl)), {5400000.1, 0, 0}, {5400000.2, 0.1, 0}, 1e-7);
}

TEST_F(FarModel, ATrackMayBeFarAway) {
    temp.put("cube.obj", box_as_obj(glm::dvec3(0.0), kSize));
    temp.put(
        "t.json",
        R"({"version": 1, "knots": [{"position": [500000.1, 5400000.1, 0]}, {"position": [500000.1, 5400000.1, 9]}]})");
    ASSERT_EQ(temp.kerf("bend cube.obj --track t.json --fit stretch --out bent.ply").status, 0);
    expect_bounds_of(import_model(temp / "bent.ply"), {kLow.x, kLow.y, 0}, {kLow.x + 0.9, kLow.y + 0.7, 9});
}

}  // namespace
}  // namespace kerf::test
