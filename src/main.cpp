// The program's entry point, with the list of its commands.
#include "app/window/commands.hpp"
#include "cli/command_line.hpp"
#include "cli/commands.hpp"

int main(int count, char** words) {
    using namespace kerf;
    return run_command_line({words, static_cast<std::size_t>(count)}, window_command(),
                            {
                                cut_command(),
                                shatter_command(),
                                bend_command(),
                                info_command(),
                                bench_command(),
                                grade_command(),
                                replay_command(),
                                gallery_command(),
                            });
}
