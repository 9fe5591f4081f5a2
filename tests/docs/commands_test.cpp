// Runs what the manual shows.

#include <cmath>

#include "cli/shell.hpp"
#include "docs/pages.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

/// A folder like the checkout, which also holds the reader's own scenes.
struct Reader : Shell {
    Reader() {
        std::filesystem::create_directory_symlink(in_project("scenes"), path() / "scenes");
        write("scene.rt", between(contents_of(in_project("docs/debugging.md")), "```rt\n", "```").front());
        write_image(picture("scene.rt --size 48x27 --samples 1"), path() / "mine.bmp");
        write("still.rt", between(contents_of(in_project("docs/tutorial.md")), "```rt\n", "```").back());
    }

    Outcome follow(const std::string& commands) const {
        return run("set -e\nsource '" + in_project("tests/docs/quick.bash").string() + "'\n" + commands);
    }
};

/// The blocks and the inline code that run the program.
std::vector<std::string> commands_in(const std::string& page) {
    std::vector<std::string> commands = between(page, "```sh\n", "```");
    for (const std::string program : {"minirt ", "scripts/run "}) {
        for (const std::string& rest : between(page, "`" + program, "`")) commands.push_back(program + rest);
    }
    std::erase_if(commands, [](const std::string& command) {
        return has(command, "[OPTION") || !(has(command, "minirt ") || has(command, "scripts/run "));
    });
    return commands;
}

/// In levels of 255, between the green of `small` and that of `large` shrunk to its size.
double mean_difference(const Framebuffer& small, const Framebuffer& large) {
    const auto green = [](Pixel pixel) { return static_cast<double>(pixel >> 8 & 0xFF); };
    const int scale = large.width / small.width;
    std::vector<double> shrunk(small.pixels.size());
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x) {
            shrunk.at(y / scale * small.width + x / scale) += green(large.row(y)[x]) / (scale * scale);
        }
    }
    double total = 0;
    for (std::size_t i = 0; i < shrunk.size(); ++i) total += std::abs(shrunk[i] - green(small.pixels[i]));
    return total / static_cast<double>(shrunk.size());
}

}  // namespace

TEST_CASE_METHOD(Reader, "the manual's commands succeed without a warning") {
    std::size_t count = 0;
    for (const auto& page : pages()) {
        if (page.filename() == "performance.md") continue;  // Its scenes are scripts/bench's to generate.
        for (const std::string& command : commands_in(contents_of(page))) {
            if (has(command, "sudo ")) continue;
            const Outcome outcome = follow(command);
            CAPTURE(page, command, outcome.err);
            CHECK(outcome.status == 0);
            CHECK(!outcome.says("warning"));
            ++count;
        }
    }
    CHECK(count >= 30);
}

TEST_CASE_METHOD(Reader, "each step of the tutorial draws the picture that it shows") {
    const std::vector<std::string> steps = between(contents_of(in_project("docs/tutorial.md")), "```rt\n", "```");
    REQUIRE(steps.size() == 4);
    for (std::size_t step = 0; step < steps.size(); ++step) {
        write("still.rt", steps[step]);
        const Framebuffer drawn = picture("still.rt --strict --size 80x45");
        const Framebuffer shown = read_image(in_project("docs/images/tutorial-" + std::to_string(step + 1) + ".jpg"));
        CAPTURE(step);
        CHECK(mean_difference(drawn, shown) < 3);
    }
}

TEST_CASE_METHOD(Reader, "the tutorial's mistake gets the message that it shows") {
    const std::string page = contents_of(in_project("docs/tutorial.md"));
    std::string scene = between(page, "```rt\n", "```").at(1);
    write("still.rt", scene.replace(scene.find("  2  "), 5, "  2,5  "));
    const Outcome outcome = run("minirt --check still.rt 2>&1 | sed 's/^/    /'");
    CHECK(outcome.status == 1);
    CAPTURE(outcome.out);
    CHECK(has(page, "\n\n" + outcome.out + "\n"));
}

TEST_CASE_METHOD(Reader, "the probe in the page on debugging is what the program prints, to three digits") {
    const std::string shorten = " | sed -E 's/^ *//; s/([.][0-9]{2})[0-9]+/\\1/g'";
    const std::string shown =
        run("sed -n '/^    pixel /,/^    colour /p' '" + in_project("docs/debugging.md").string() + "'" + shorten).out;
    CHECK(run("minirt scene.rt --size 800x600 --probe 537,333" + shorten).out == shown);
}

TEST_CASE("the gallery has every scene") {
    const std::string gallery = contents_of(in_project("docs/gallery.md"));
    for (const auto& scene : files_in("scenes", ".rt")) {
        CAPTURE(scene);
        CHECK(has(gallery, "minirt scenes/" + scene.filename().string()));
        CHECK(has(gallery, "(images/" + scene.stem().string() + '.'));
    }
}

}  // namespace minirt::testing
