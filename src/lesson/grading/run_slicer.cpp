#include "lesson/grading/run_slicer.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <csignal>
#include "io/import/plain_obj.hpp"
#include "library/geometry/edge_table.hpp"
#include "library/geometry/plane.hpp"
#include "support/file_transaction.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// The last line of an error message says what went wrong. In Python's, an earlier one says where.
std::string gist_of(std::string_view errors) {
    constexpr std::size_t kLongest = 200;
    std::string_view last;
    std::string_view place;
    while (!errors.empty()) {
        const std::string_view line = trimmed(take_line(errors));
        const std::size_t number = line.starts_with("File \"") ? line.rfind("line ") : std::string_view::npos;
        if (number != std::string_view::npos) place = line.substr(number);
        if (!line.empty()) last = line;
    }
    if (last.empty()) return "";
    return ": " + printable(last.substr(0, kLongest)) +
           (place.empty() ? "" : " (" + printable(place.substr(0, kLongest)) + ")");
}

std::string problem_of(const ProcessResult& result, const std::string& program, double seconds) {
    switch (result.end) {
        case ProcessResult::End::NotStarted:
            return fmt::format("{} could not be started: {}", in_quotes(program), result.errors);
        case ProcessResult::End::TimedOut:
            return fmt::format("the program ran out of time, and was stopped after {:g} s", seconds);
        case ProcessResult::End::Signalled:
            return fmt::format("the program crashed with signal {}{}{}", result.status,
                               result.status == SIGSEGV ? ", a segmentation fault" : "",
                               gist_of(result.errors));
        default:
            return result.status == 0 ? ""
                                      : fmt::format("the program failed with exit status {}{}", result.status,
                                                    gist_of(result.errors));
    }
}

Mesh read_piece(const fs::path& file, std::uintmax_t most_bytes) {
    // The scratch folder's name would mean nothing to the learner, so messages give only the file's.
    return with_file_in_errors(file.filename(), [&] {
        if (!fs::is_regular_file(file)) throw Error("this is not an ordinary file");
        if (fs::file_size(file) > most_bytes) throw Error("the file is far larger than any piece could be");
        Mesh mesh = read_plain_obj(read_file(file));
        if (mesh.triangles.empty()) throw Error("the file has no faces");
        return mesh;
    });
}

std::vector<Mesh> read_pieces(const fs::path& folder, std::size_t model_triangles) {
    constexpr std::size_t kMostPieces = 1000;
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (extension_of(entry.path()) == ".obj") files.push_back(entry.path());
        if (files.size() > kMostPieces)
            throw Error(fmt::format("the program wrote more than {} pieces", kMostPieces));
    }
    if (files.empty()) throw Error("the program wrote no OBJ file into the folder after --out");
    std::ranges::sort(files);
    std::uintmax_t bytes_left = 8'000'000 + std::uintmax_t{2000} * model_triangles;
    std::vector<Mesh> pieces;
    for (const fs::path& file : files) {
        pieces.push_back(read_piece(file, bytes_left));
        bytes_left -= fs::file_size(file);
    }
    return pieces;
}

}  // namespace

std::string obj_text_of(const SlicerTask& task) {
    const SetLabels points = weld_positions(task.model);
    std::string text;
    for (const std::vector<Index>& vertices : points.members()) {
        const glm::dvec3 p = task.model.vertices[vertices.front()].position;
        text += fmt::format("v {} {} {}\n", p.x + 0.0, p.y + 0.0, p.z + 0.0);
    }
    for (const Vertex& vertex : task.model.vertices)
        text += task.has_uvs ? fmt::format("vt {} {}\n", vertex.uv.x, vertex.uv.y) : "";
    for (const Triangle& triangle : task.model.triangles) {
        text += 'f';
        for (const Index v : triangle.corners)
            text += task.has_uvs ? fmt::format(" {}/{}", points.of[v] + 1, v + 1)
                                 : fmt::format(" {}", points.of[v] + 1);
        text += '\n';
    }
    return text;
}

std::string plane_flag(const Plane& plane) {
    const auto [normal, distance] = normalized(plane);
    return fmt::format("--plane={},{},{},{}", normal.x, normal.y, normal.z, distance);
}

SlicerRun read_run(const fs::path& folder, const SlicerTask& task) {
    try {
        return {read_pieces(folder, task.model.triangles.size())};
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
}

SlicerRun run_slicer(std::vector<std::string> command, const SlicerTask& task, double seconds,
                     const Progress& progress) {
    const ScratchFolder scratch;
    const fs::path model = scratch.path() / "model.obj";
    const fs::path out = scratch.path() / "pieces";
    save_file(model, obj_text_of(task));
    fs::create_directory(out);
    command.insert(command.end(), {"cut", model.string(), plane_flag(task.plane), "--out", out.string()});

    const ProcessResult result = run_process(command, seconds, progress);
    const std::string problem = problem_of(result, command.front(), seconds);
    if (problem.empty()) return read_run(out, task);
    return {.problem = problem, .timed_out = result.end == ProcessResult::End::TimedOut};
}

}  // namespace kerf
