#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "minirt/image/image_file.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    bool says(std::string_view text) const { return err.find(text) != std::string::npos; }
};

/// An empty folder in which to run commands as a user would, with the built `minirt` on the path and no display.
class Shell : public TemporaryFolder {
  public:
    Outcome run(const std::string& commands) const {
        const TemporaryFolder streams;
        streams.write("script", "cd '" + path().string() + "'\nPATH='" MINIRT_PROGRAM_DIR "':$PATH\n" +
                                    "unset DISPLAY WAYLAND_DISPLAY\nexport XDG_STATE_HOME=$PWD\nset -o pipefail\n" +
                                    commands);
        const std::string line = "cd '" + streams.path().string() + "' && bash script >out 2>err </dev/null";
        const int status = std::system(line.c_str());
        return {WEXITSTATUS(status), contents_of(streams / "out"), contents_of(streams / "err")};
    }

    /// What `minirt ARGUMENTS` draws.
    Framebuffer picture(const std::string& arguments) const {
        const Outcome outcome = run("minirt " + arguments + " -o picture.png");
        if (outcome.status != 0) throw std::runtime_error(outcome.err);
        return read_image(path() / "picture.png");
    }
};

}  // namespace minirt::testing
