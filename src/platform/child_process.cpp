#include "minirt/platform/child_process.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "minirt/platform/system.hpp"

namespace minirt {

ChildProcess::ChildProcess(std::vector<std::string> words, const std::map<int, int>& descriptors) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    // Copies with high numbers, since one of the child's may have the number that another of ours has.
    constexpr int first_spare = 10;
    std::map<int, Descriptor> copies;
    for (const auto& [theirs, ours] : descriptors)
        copies[theirs] = Descriptor(checked(::fcntl(ours, F_DUPFD_CLOEXEC, first_spare)));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [theirs, ours] : copies) posix_spawn_file_actions_adddup2(&actions, ours.number(), theirs);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (!descriptors.contains(standard))
            posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    }
    const int error = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environment_variables());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    kill();
    wait();
}

void ChildProcess::kill() const {
    if (id_ != 0) ::kill(id_, SIGKILL);
}

int ChildProcess::wait() {
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return status;
}

void ChildProcess::wait_for_exit() const {
    siginfo_t ending{};
    while (waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
}

}  // namespace minirt
