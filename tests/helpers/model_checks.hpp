// What the tests of the readers and writers share.
#pragma once

#include "helpers/temp_folder.hpp"
#include "io/open_model.hpp"

namespace kerf::test {

inline Model posed_model(const fs::path& file, const ClipMoment& moment = {}) {
    Model model = import_model(file);
    take_pose(file.string(), moment, model);
    return model;
}

/// The bounds are in the file's coordinates.
inline void expect_bounds_of(const Model& model, const glm::dvec3& low, const glm::dvec3& high,
                             double slack = 1e-5) {
    const Box bounds = bounds_of(model.mesh);
    for (int k = 0; k < 3; ++k) {
        EXPECT_NEAR(model.space.origin[k] + static_cast<double>(bounds.low[k]), low[k], slack)
            << "axis " << k;
        EXPECT_NEAR(model.space.origin[k] + static_cast<double>(bounds.high[k]), high[k], slack)
            << "axis " << k;
    }
}

/// Runs a command that must succeed, and returns its report.
inline Json report_of(const TempFolder& temp, const std::string& arguments) {
    const ShellResult result = temp.kerf(arguments + " --json");
    EXPECT_EQ(result.status, 0) << result.err;
    return parse_json(result.out);
}

inline void expect_valid_glb(const TempFolder& temp, const std::string& files) {
    const ShellResult verdict = temp.shell("'" KERF_SOURCE_DIR "/scripts/validate-glb' " + files);
    EXPECT_EQ(verdict.status, 0) << verdict.err;
    EXPECT_EQ(verdict.out, "");
}

}  // namespace kerf::test
