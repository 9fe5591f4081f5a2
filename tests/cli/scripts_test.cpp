// How the scripts get their libraries, with stand-ins for the package managers.

#include "cli/shell.hpp"
#include "support/catch.hpp"

namespace minirt::testing {
namespace {

/// A system that has the basic commands, and no compiler.
struct BareSystem : Shell {
    BareSystem() {
        REQUIRE(run("mkdir bin; for name in bash cat dirname env grep head id mktemp nproc readlink rm tr uname; do "
                    "ln -s \"$(command -v $name)\" bin; done")
                    .status == 0);
    }

    void add_command(const std::string& name, const std::string& body) const {
        write("bin/" + name, "#!/bin/sh\n" + body + "\n");
        permissions(path() / "bin" / name, std::filesystem::perms::owner_all);
    }

    /// It notes its arguments, and installs a cmake and a ctest that do nothing.
    void add_conda(const std::string& name) const {
        add_command(name, R"sh(echo "$*" >>requests
            PATH=/usr/bin:/bin
            mkdir -p build/environment/bin build/environment/conda-meta
            for name in cmake ctest; do ln -sf /usr/bin/true build/environment/bin/$name; done)sh");
    }

    Outcome script(const std::string& name) const {
        return run("PATH=$PWD/bin MINIRT_BUILD_DIR=build '" MINIRT_SOURCE_DIR "/scripts/" + name + "'");
    }

    std::string requests() const { return run("cat requests; rm -f requests").out; }
};

}  // namespace

TEST_CASE_METHOD(BareSystem, "with no way to get the libraries, a script changes nothing and gives the ways forward") {
    if (GENERATE(false, true)) {
        add_command("apt-get", "exit 100");
        add_command("dpkg-query", "echo installed bash");
    }
    const Outcome outcome = script(GENERATE("run", "test"));
    CHECK(outcome.status == 1);
    CHECK(outcome.says("micromamba"));
    CHECK(outcome.says("scripts/package portable"));
    CHECK_FALSE(outcome.says("not found"));
    CHECK_FALSE(exists(path() / "build"));
}

TEST_CASE_METHOD(BareSystem, "the scripts ask conda-forge once for what each needs") {
    add_conda(GENERATE("micromamba", "mamba", "conda"));
    const auto has = [](const std::string& text, const char* part) { return text.find(part) != std::string::npos; };
    script("run");
    const std::string first = requests();
    CHECK(first.starts_with("create "));
    CHECK(has(first, " sdl2 "));
    CHECK_FALSE(has(first, "catch2"));

    CHECK(script("test").status == 0);
    const std::string second = requests();
    CHECK(second.starts_with("install "));
    CHECK(has(second, " catch2 "));
    CHECK_FALSE(has(second, "patchelf"));

    script("run");
    CHECK(script("test").status == 0);
    CHECK(requests().empty());
}

}  // namespace minirt::testing
