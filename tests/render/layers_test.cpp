// Which of the renderer's folders may include which.

#include <map>
#include <set>

#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

namespace {

using Includes = std::map<std::filesystem::path, std::set<std::filesystem::path>>;

/// For each folder under src/render, the others that its files include.
Includes includes_between_folders() {
    const std::filesystem::path sources = MINIRT_SOURCE_DIR "/src";
    const std::string prefix = "#include \"render/";
    Includes includes;
    for (const auto& file : std::filesystem::recursive_directory_iterator(sources / "render")) {
        if (!file.is_regular_file()) continue;
        const std::filesystem::path folder = file.path().parent_path().lexically_relative(sources);
        std::ifstream stream(file.path());
        for (std::string line; std::getline(stream, line);) {
            if (line.starts_with(prefix))
                includes[folder].insert(std::filesystem::path("render/" + line.substr(prefix.size())).parent_path());
        }
        includes[folder].erase(folder);
    }
    return includes;
}

}  // namespace

TEST_CASE("no two of the renderer's folders include each other") {
    const Includes includes = includes_between_folders();
    REQUIRE(includes.size() > 8);
    for (const auto& [folder, included] : includes) {
        for (const std::filesystem::path& other : included) {
            INFO(folder << " includes " << other);
            CHECK_FALSE(includes.at(other).contains(folder));
        }
    }
}

TEST_CASE("each folder of the kernel includes only earlier ones") {
    const std::vector<std::string> order{"simd",  "core",  "shapes", "material",
                                         "light", "accel", "sensor", "integrator"};
    const auto rank = [&](const std::filesystem::path& folder) {
        return std::ranges::find(order, folder.filename().string()) - order.begin();
    };
    for (const auto& [folder, included] : includes_between_folders()) {
        if (folder.parent_path() != "render/kernel") continue;
        CHECK(rank(folder) < std::ssize(order));
        for (const std::filesystem::path& other : included) {
            INFO(folder << " includes " << other);
            if (other.parent_path() == "render/kernel") CHECK(rank(other) < rank(folder));
        }
    }
}
