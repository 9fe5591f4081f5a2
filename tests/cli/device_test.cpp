// A machine with no GPU. tests/gpu has one.

#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {

#ifndef MINIRT_SANITIZED  // Vulkan's loader is not ours to check.
TEST_CASE_METHOD(Shell, "with no driver, the list has only the CPU, and asking for a GPU writes nothing") {
    const std::string no_driver = "VK_ICD_FILENAMES=/none minirt ";
    const Outcome list = run(no_driver + "--device list");
    CHECK(list.status == 0);
    CHECK(list.out.starts_with("cpu "));
    CHECK(list.out.find("gpu:") == std::string::npos);
    for (const char* device : {"gpu", "gpu:2"}) {
        const Outcome drawn = run(no_driver + "-o out.png --size 8x8 --device " + device);
        CHECK(drawn.status == 1);
        CHECK((drawn.says("Error: there is no GPU to use") || drawn.says("built without Vulkan")));
        CHECK_FALSE(std::filesystem::exists(path() / "out.png"));
    }
    CHECK(run(no_driver + "-o out.png --size 8x8 --device cpu").status == 0);
}
#endif

}  // namespace minirt::testing
