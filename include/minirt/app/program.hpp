#pragma once

namespace minirt {

/// The whole program. Returns the exit status: 0 done, 1 a bad scene or a failed write, 2 a bad command line.
int run_program(int argc, const char* const* argv);

}  // namespace minirt
