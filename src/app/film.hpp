#pragma once

#include "app/options.hpp"

namespace minirt {

/// Throws `UsageError` if the options for films do not suit the output.
void check_film_options(const Options& options);

/// Makes the scene what it is at `--time`, or else at time 0, as if it had been written out so, with no keys.
void freeze_at_time(Loaded& loaded, const Options& options);

/// `-o`, where `Options::writes_film` holds. Returns the exit status.
int run_film(Loaded loaded, const Options& options);

}  // namespace minirt
