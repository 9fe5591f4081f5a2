#include "minirt/image/atomic_file.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;
using testing::contents_of;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t entries_in(const testing::TemporaryFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

const std::string first(300000, 'a');
const std::string second(200000, 'b');

/// Signals a process that is writing `first` and `second` to `file` in turn. Returns the signal that it died of.
int interrupt_writer(const fs::path& file, int signal, int round) {
    std::array<int, 2> ready{};
    REQUIRE(pipe(ready.data()) == 0);
    const pid_t writer = fork();
    REQUIRE(writer >= 0);
    if (writer == 0) {
        std::signal(signal, SIG_DFL);  // Catch2 has handlers.
        close(ready[1]);
        for (bool odd = false;; odd = !odd) write_atomically(file, odd ? first : second);
    }
    close(ready[1]);
    char none = 0;
    CHECK(read(ready[0], &none, 1) == 0);
    close(ready[0]);
    std::this_thread::sleep_for(std::chrono::microseconds(300 * round));
    kill(writer, signal);
    int status = 0;
    waitpid(writer, &status, 0);
    return WTERMSIG(status);
}

}  // namespace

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
    const bool linked = GENERATE(false, true);
    if (linked) fs::create_hard_link(file, folder / "b.rt");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    CHECK_THROWS(write_atomically(file, std::string(1000, 'x')));
    setrlimit(RLIMIT_FSIZE, &before);
    CHECK(contents_of(file) == "old");
    CHECK(entries_in(folder) == (linked ? 2 : 1));
}

TEST_CASE("hard links stay one file") {
    const testing::TemporaryFolder folder;
    const fs::path file = folder.write("a.rt", "old");
    fs::create_hard_link(file, folder / "b.rt");
    for (const char* text : {"much longer", "short", ""}) {
        write_atomically(file, text);
        CHECK(contents_of(folder / "b.rt") == text);
        CHECK(fs::equivalent(file, folder / "b.rt"));
        CHECK(entries_in(folder) == 2);
    }
}

TEST_CASE("a kill at any moment leaves the old file or the new") {
    const testing::TemporaryFolder folder;
    const fs::path file = folder.write("a.rt", first);
    for (int round = 0; round < 25; ++round) {
        if (round % 2 == 1) fs::create_hard_link(file, folder / std::to_string(round));
        interrupt_writer(file, SIGKILL, round);
        const std::string found = contents_of(file);
        CHECK((found == first || found == second));
        fs::remove(folder / std::to_string(round));
    }
}

TEST_CASE("a signal at any moment ends the process, and leaves no temporary file and no split link") {
    const testing::TemporaryFolder folder;
    const fs::path file = folder.write("a.rt", first);
    const bool linked = GENERATE(false, true);
    if (linked) fs::create_hard_link(file, folder / "b.rt");
    for (int round = 0; round < 18; ++round) {
        const int signal = std::array{SIGTERM, SIGINT, SIGHUP}[round % 3];
        CHECK(interrupt_writer(file, signal, round) == signal);
        const std::string found = contents_of(file);
        CHECK((found == first || found == second));
        CHECK(entries_in(folder) == (linked ? 2 : 1));
        CHECK(fs::hard_link_count(file) == (linked ? 2 : 1));
    }
}
