#include "minirt/image/atomic_file.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;
using testing::contents_of;
namespace fs = std::filesystem;

TEST_CASE("a replaced file keeps its permissions") {
    const testing::TemporaryFolder folder;
    const fs::path file = folder.write("a.rt", "old");
    fs::permissions(file, fs::perms(0640));
    write_atomically(file, "new");
    CHECK(contents_of(file) == "new");
    CHECK(fs::status(file).permissions() == fs::perms(0640));
    write_atomically(folder / "fresh", "");
    CHECK(fs::status(folder / "fresh").permissions() == fs::status(folder.write("plain", "")).permissions());
}

TEST_CASE("writing goes through links, even to a file that is not there yet") {
    const testing::TemporaryFolder folder;
    fs::create_directory(folder / "sub");
    fs::create_symlink("sub/second", folder / "first");
    fs::create_symlink("real", folder / "sub/second");
    for (const char* text : {"one", "two"}) {
        write_atomically(folder / "first", text);
        CHECK(fs::is_symlink(folder / "first"));
        CHECK(contents_of(folder / "sub/real") == text);
    }
    fs::create_symlink("loop", folder / "loop");
    CHECK_THROWS(write_atomically(folder / "loop", "x"));
}

TEST_CASE("a failed write says why") {
    CHECK_THROWS_WITH(write_atomically("no/such/a.rt", "x"), "cannot write no/such/a.rt: No such file or directory");
    CHECK_THROWS_WITH(require_writable("."), "cannot write .: Is a directory");
    CHECK_THROWS_WITH(write_atomically("/dev/full", "x"), "cannot write /dev/full: No space left on device");
}

TEST_CASE("a write that fails half way leaves the old file and no other") {
    const testing::TemporaryFolder folder;
    const fs::path file = folder.write("a.rt", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    CHECK_THROWS(write_atomically(file, std::string(1000, 'x')));
    setrlimit(RLIMIT_FSIZE, &before);
    CHECK(contents_of(file) == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a kill at any moment leaves the old file or the new") {
    const testing::TemporaryFolder folder;
    const std::string first(300000, 'a');
    const std::string second(200000, 'b');
    const fs::path file = folder.write("a.rt", first);
    for (int round = 0; round < 25; ++round) {
        const pid_t writer = fork();
        REQUIRE(writer >= 0);
        if (writer == 0) {
            for (bool odd = false;; odd = !odd) write_atomically(file, odd ? first : second);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(300 * round));
        kill(writer, SIGKILL);
        waitpid(writer, nullptr, 0);
        const std::string found = contents_of(file);
        CHECK((found == first || found == second));
    }
}
