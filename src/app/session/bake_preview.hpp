// Counts the triangles that a bake of the rail would have, in the background and only when the rail has
// changed.
#pragma once

#include <optional>
#include <string>
#include "simulation/rail/rail.hpp"
#include "support/job_queue.hpp"

namespace kerf {

class BakePreview {
public:
    /// Returns the count as a phrase, or why there is none. After a change it is the old one for a moment.
    [[nodiscard]] const std::string& text_for(const Rail& rail, double tolerance);

private:
    std::optional<Rail> rail_;
    double tolerance_ = 0.0;
    std::string text_ = "Counting the triangles...";
    JobQueue counting_;
};

}  // namespace kerf
