#include "window/process.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace minirt::testing {

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

Process::Process(const std::string& command, const std::filesystem::path& folder) {
    const std::string line = std::string("exec env ").append(command);
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start a process");
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    std::signal(SIGHUP, SIG_DFL);
    if (chdir(folder.c_str()) == 0) execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
    _exit(127);
}

Process::~Process() {
    signal(SIGTERM);
    wait();
    signal(SIGKILL);
}

void Process::signal(int number) const {
    if (!status_) kill(id_, number);
}

bool Process::is_running() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

int Process::wait() {
    eventually([&] { return !is_running(); });
    return status_.value_or(-1);
}

}  // namespace minirt::testing
