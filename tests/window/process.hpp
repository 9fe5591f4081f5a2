#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace minirt::testing {

/// Polls until `condition` holds. It gives up only after far longer than a loaded machine needs.
bool eventually(const std::function<bool()>& condition);

/// A shell command that runs in the background, and does not outlive this object or this program.
class Process {
  public:
    Process(const std::string& command, const std::filesystem::path& folder);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }
    void signal(int number) const;
    bool is_running();

    /// The exit status, as a shell gives it. -1 if the process goes on.
    int wait();

  private:
    pid_t id_;
    std::optional<int> status_;
};

}  // namespace minirt::testing
