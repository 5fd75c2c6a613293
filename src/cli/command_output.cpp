#include "cli/command_output.hpp"

namespace kerf {
namespace {

void stop_if_interrupted() {
    if (SignalCatcher::caught() != 0) throw Error("interrupted, so nothing was written");
}

}  // namespace

Progress CommandOutput::progress() {
    return [this](std::string_view doing, float fraction) {
        stop_if_interrupted();
        terminal_.show(doing, fraction);
    };
}

void CommandOutput::commit() {
    stop_if_interrupted();
    files_.commit();
    terminal_.clear();
}

}  // namespace kerf
