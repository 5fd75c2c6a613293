// Reads and writes one command as JSON, for recordings and for the course's chapters.
#pragma once

#include "io/json/schema.hpp"
#include "simulation/commands/command.hpp"

namespace kerf {

template <>
struct JsonCodec<TimedCommand> {
    static void read(const Field& field, TimedCommand& timed);
    static Json write(TimedCommand timed);
};

}  // namespace kerf
