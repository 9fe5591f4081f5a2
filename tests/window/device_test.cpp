#include "window/user.hpp"

using namespace minirt::testing;

#ifndef MINIRT_SANITIZED  // Vulkan's loader is not ours to check.
TEST_CASE("without the GPU that was asked for, the window goes on with the CPU and keeps the edits") {
    User user;
    user.starts_editing("balls.rt --size 640x360 --device gpu:999");
    user.presses("ctrl+r");
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", red_moved));
    user.presses("Up");
    user.presses("ctrl+z");
    user.clicks(600, 100);
    CHECK(user.sees(red_moved));
}
#endif
