#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

namespace minirt {

/// Another program, started without a shell. It is killed if it is still running when this is destroyed.
class ChildProcess {
  public:
    /// The first word is the program's path. `descriptors` gives, for each of the child's, the one of this program's
    /// that it is to be. Its other standard streams are /dev/null. Throws `std::system_error`.
    ChildProcess(std::vector<std::string> words, const std::map<int, int>& descriptors);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// May be called from any thread, but not during or after `wait`.
    void kill() const;

    /// Waits for it to end, and returns its status as `waitpid` gives it. Call it once at most.
    int wait();

    /// Waits for it to end, but leaves it for `wait`, so that `kill` is safe meanwhile.
    void wait_for_exit() const;

  private:
    pid_t id_ = 0;
};

}  // namespace minirt
