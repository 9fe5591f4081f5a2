// What the manual points to exists, and what the program offers is in the manual.

#include <cctype>
#include <set>

#include "cli/shell.hpp"
#include "docs/pages.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

std::set<std::string> anchors_of(const std::filesystem::path& page) {
    std::set<std::string> anchors;
    for (const std::string& heading : between(contents_of(page), "# ", "\n")) {
        std::string anchor;
        for (const unsigned char letter : heading) {
            if (letter == ' ' || letter == '-') anchor += '-';
            if (std::isalnum(letter) != 0) anchor += static_cast<char>(std::tolower(letter));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

/// The files that a page links to or shows, after checking that they and the headings named are there.
std::set<std::filesystem::path> checked_links(const std::filesystem::path& page) {
    std::set<std::filesystem::path> files;
    for (const std::string& link : between(contents_of(page), "](", ")")) {
        if (link.starts_with("https://")) continue;
        const std::size_t hash = link.find('#');
        const auto file = hash == 0 ? page : (page.parent_path() / link.substr(0, hash)).lexically_normal();
        CAPTURE(page, link);
        CHECK(std::filesystem::exists(file));
        if (hash != std::string::npos) CHECK(anchors_of(file).contains(link.substr(hash + 1)));
        files.insert(file);
    }
    return files;
}

}  // namespace

TEST_CASE("every link leads somewhere, every image is shown, and the README leads to every page") {
    std::set<std::filesystem::path> linked;
    for (const auto& page : pages()) linked.merge(checked_links(page));
    for (const auto& image : std::filesystem::directory_iterator(in_project("docs/images"))) {
        CAPTURE(image.path());
        CHECK(linked.contains(image.path()));
    }
    const std::set<std::filesystem::path> from_readme = checked_links(in_project("README.md"));
    for (const auto& page : files_in("docs", ".md")) {
        CAPTURE(page);
        CHECK(from_readme.contains(page));
    }
}

TEST_CASE("the images come to less than 8 MB") {
    std::uintmax_t bytes = 0;
    for (const char* folder : {"docs/images", "scenes/assets"}) {
        for (const auto& file : std::filesystem::directory_iterator(in_project(folder))) bytes += file.file_size();
    }
    CHECK(bytes < 8'000'000);
}

TEST_CASE_METHOD(Shell, "the manual, the man page and the completion have the options of --help, and no others") {
    const auto options_in = [&](const std::string& command) {
        return lines_of(run("cd '" MINIRT_SOURCE_DIR "'; " + command + " | grep -oE -- '--[a-z]+' | sort -u").out);
    };
    const std::vector<std::string> options = options_in("minirt --help");
    CHECK(options.size() >= 16);
    CHECK(options_in("grep '^| `-' docs/command-line.md | cut -d'|' -f2") == options);
    CHECK(options_in("grep -A1 '^.TP' scripts/packaging/minirt.1 | tr -d '\\\\'") == options);
    CHECK(options_in("source scripts/packaging/completion.bash; _minirt minirt -- ''; echo ${COMPREPLY[*]}") ==
          options);
}

TEST_CASE_METHOD(Shell, "the completion offers scenes, and values that the program takes") {
    write("a.rt", "");
    write("a.txt", "");
    const auto offered = [&](const std::string& before) {
        return lines_of(run("source '" MINIRT_SOURCE_DIR "/scripts/packaging/completion.bash'; _minirt minirt '' " +
                            before + "; printf '%s\\n' \"${COMPREPLY[@]}\"")
                            .out);
    };
    CHECK(offered("minirt") == std::vector<std::string>{"a.rt"});
    for (const std::string option : {"--mode ", "--denoise ", "--lights ", "--simd "}) {
        for (const std::string& value : offered(option)) {
            CHECK(picture("--size 4x4 --samples 1 " + (option + value)).width == 4);
        }
    }
}

TEST_CASE_METHOD(Shell, "the page on installing names the packages that the scripts install") {
    const std::string page = contents_of(in_project("docs/installing.md"));
    const std::vector<std::string> packages =
        lines_of(run("source '" MINIRT_SOURCE_DIR "/scripts/common.sh'\n"
                     "printf '`%s`\\n' \"${program_packages[@]}\" \"${test_packages[@]}\"")
                     .out);
    REQUIRE(!packages.empty());
    for (const std::string& package : packages) {
        CAPTURE(package);
        CHECK(has(page, package));
    }
}

}  // namespace minirt::testing
