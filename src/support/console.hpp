// On Windows, one file is both the window and the commands, so it is a console program. Its manifest asks for
// no console of its own, but versions before Windows 11 24H2 open one all the same.
#pragma once

namespace kerf {

/// Closes a console that no other program uses. Returns whether messages on standard error now reach nobody.
/// Other systems need none of this, and get false.
[[nodiscard]] bool close_own_console();

}  // namespace kerf
