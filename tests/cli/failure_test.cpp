#include "cli/shell.hpp"
#include "support/catch.hpp"

using namespace minirt;
using testing::contents_of;
using testing::Shell;

TEST_CASE_METHOD(Shell, "a bad command line names its fault and exits with 2") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--sampels 4", "--sampels"},
        {"--samples 0", "--samples must be a whole number from 1"},
        {"--threads 2.5", "found \"2.5\""},
        {"--size 640", "WIDTHxHEIGHT"},
        {"--size 16385x1", "from 1 to 16384"},
        {"--size 9x-9", "the height in --size"},
        {"--mode fast", "trace, path, flat, march, steps"},
        {"--simd abacus", "abacus"},
        {"--device abacus", "cpu, gpu, gpu:N or list"},
        {"--device gpu:x", "must be a whole number"},
        {"--device gpu --probe 1,1", "only for --device cpu"},
        {"-o out.tiff", ".png, .jpg, .bmp, .ppm, .exr or .pfm"},
        {"--exposure 0,5", "--exposure must be a number of stops"},
        {"--exposure nan", "from -64 to 64"},
        {"--denoise yes", "off, on"},
        {"--transparent -o out.jpg", "--transparent needs an output that has alpha"},
        {"--transparent -o out.pfm", "--transparent needs an output that has alpha"},
        {"--camera 99 -o -", "there is no camera 99"},
        {"--strict --lenient", "--strict cannot be used with --lenient"},
        {"--save -o out.png", "--save cannot be used with --output"},
        {"--save=false", "save"},
        {"--check", "at least one scene"},
        {"a.rt b.rt", "only --check"},
    };
    for (const auto& [arguments, message] : cases) {
        const auto outcome = run("minirt " + arguments);
        CAPTURE(arguments, outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.says(message));
    }
    CHECK(run("minirt --version").out.starts_with("minirt 1."));
    CHECK(run("minirt --help").status == 0);
}

TEST_CASE_METHOD(Shell, "a failed job says why, exits with 1 and leaves an existing file alone") {
    write("old.ppm", "precious");
    write("a.rt", "C 0,0,9 0,0,-1 30\nL 0,0,9 1\nsp 0,0,0 1 200,200,200\n");
    write("bad.rt", "cyl 1");
    std::vector<std::pair<std::string, std::string>> cases{
        {"minirt bad.rt -o old.ppm", "cannot open bad.rt"},
        {"minirt a.rt", "-o"},
        {"minirt none.rt -o old.ppm", "cannot open none.rt"},
        {"minirt a.rt -o no/out.png", "cannot write no/out.png: No such file or directory"},
        {"ulimit -f 8; minirt a.rt --size 99x99 -o old.ppm", "cannot write old.ppm: File too large"},
        {"ln -s /dev/full full.png; minirt a.rt --size 9x9 -o full.png", "No space left on device"},
        {"minirt a.rt --size 9x9 -o - >/dev/full", "No space left on device"},
        {"minirt a.rt --size 9x9 --bench 1 >/dev/full", "No space left on device"},
        {"minirt --help >/dev/full", "No space left on device"},
        {"minirt a.rt --samples 1 -o - | true", "Broken pipe"},
    };
#ifndef MINIRT_SANITIZED  // A sanitizer reserves more address space than any limit allows.
    cases.emplace_back("ulimit -v 600000; minirt a.rt --threads 2 --size 16384x16384 -o old.ppm", "out of memory");
#endif
    for (const auto& [command, message] : cases) {
        const auto outcome = run(command);
        CAPTURE(command, outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.err.starts_with("Error: "));
        CHECK(outcome.says(message));
        CHECK(contents_of(path() / "old.ppm") == "precious");
    }
}
