// Films that go through ffmpeg. Most of these tests put a script in its place.

#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

struct VideoShell : Shell {
    VideoShell() {
        write("s.rt",
              "R 33 19\nA 1 255,255,255\nC 0,0,6 0,0,-1 60\npl 0,0,0 0,0,1 220,40,60 name=wall\n"
              "key 1 wall colour=30,120,200\n");
        write("old.mp4", "old");
    }

    /// The script finds its output's name in `$output`.
    Outcome run_with_ffmpeg(const std::string& script, const std::string& commands) const {
        write("bin/ffmpeg", "#!/bin/bash\noutput=${!#}\n" + script);
        return run("chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH\n" + commands);
    }

    bool has_ffmpeg() const {
        const bool is_there = run("type ffmpeg").status == 0;
        if (!is_there) WARN("skipped: there is no ffmpeg");
        return is_there;
    }

    bool is_untouched() const { return run("cat old.mp4; ls -A | grep -c minirt").out == "old0\n"; }
};

}  // namespace

TEST_CASE_METHOD(VideoShell, "every frame reaches ffmpeg at an even size, whatever the file is called") {
    const Outcome outcome = run_with_ffmpeg("wc -c >$output", "minirt s.rt --fps 4 '--output=-y a:$(b) %d.MP4'");
    CHECK(outcome.status == 0);
    CHECK(std::stoi(contents_of(path() / "-y a:$(b) %d.MP4")) == 5 * 34 * 20 * 4);
}

TEST_CASE_METHOD(VideoShell, "a missing ffmpeg is reported before the scene is read") {
    const Outcome outcome = run("PATH=/nowhere $(type -P minirt) missing.rt -o old.mp4");
    CHECK(outcome.status == 1);
    CHECK(outcome.says("needs the ffmpeg program"));
}

TEST_CASE_METHOD(VideoShell, "a film that ffmpeg fails at leaves the old file whole") {
    const std::string start = GENERATE("", "cat >$output\n");
    const Outcome outcome = run_with_ffmpeg(start + "echo No encoder >&2; exit 1", "minirt s.rt -o old.mp4");
    CHECK(outcome.status == 1);
    CHECK(outcome.says("cannot write old.mp4: ffmpeg says: No encoder"));
    CHECK(is_untouched());
}

TEST_CASE_METHOD(VideoShell, "a signal ends the film and ffmpeg, and leaves the old file whole") {
    const std::string start = GENERATE("", "cat >$output\n");
    const Outcome outcome = run_with_ffmpeg(start + "echo $$ >pid; kill -TERM $PPID; exec sleep 60",
                                            "minirt s.rt -o old.mp4; echo $?; kill -0 $(<pid) || echo gone");
    CHECK(outcome.out == "143\ngone\n");
    CHECK(is_untouched());
}

TEST_CASE_METHOD(VideoShell, "a video of a scene in which nothing moves is refused") {
    CHECK(run_with_ffmpeg("cat >$output", "minirt -o old.mp4").says("nothing moves"));
}

TEST_CASE_METHOD(VideoShell, "a slow fade in a WebP arrives") {
    if (!has_ffmpeg()) return;
    write("fade.rt",
          "R 64 32\nA 1 255,255,255\nC 0,0,6 0,0,-1 60\npl 0,0,0 0,0,1 100,100,100 name=wall\n"
          "key 1 wall colour=130,130,130 ease=linear\n");
    for (const std::string options : {"", "--transparent"}) {
        REQUIRE(
            run("minirt fade.rt -o a.webp " + options + " && convert a.webp -coalesce -delete 0--2 last.ppm").status ==
            0);
        CHECK(std::abs(int(read_image(path() / "last.ppm").pixels.back() & 0xFF) - 130) <= 2);
    }
}

TEST_CASE_METHOD(VideoShell, "the real ffmpeg keeps the frames and their levels") {
    if (!has_ffmpeg()) return;
    for (const std::string name : {"a.mp4", "a.webm", "a.gif", "a.webp"}) {
        const std::string decode =
            name == "a.webp" ? "convert a.webp -coalesce -scene 1 %d.ppm"
                             : "ffmpeg -v error -i " + name + " -sws_flags accurate_rnd+full_chroma_int %d.ppm";
        const Outcome outcome =
            run(("rm -f *.ppm; minirt s.rt --fps 2 -o " + name).append(" && " + decode).append(" && echo *.ppm"));
        CAPTURE(name, outcome.err);
        REQUIRE(outcome.out == "1.ppm 2.ppm 3.ppm\n");
        const Pixel corner = read_image(path() / "3.ppm").pixels.back();
        for (const int shift : {0, 8, 16})
            CHECK(std::abs(int(corner >> shift & 0xFF) - (0x1E78C8 >> shift & 0xFF)) <= 3);
    }
}

}  // namespace minirt::testing
