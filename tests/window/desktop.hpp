#pragma once

#include <memory>
#include <string>
#include <vector>

#include "minirt/image/framebuffer.hpp"
#include "support/temporary_folder.hpp"
#include "window/process.hpp"

namespace minirt::testing {

/// An X server of the tests' own, with one program's window on it. This does what xdotool cannot.
class Desktop {
  public:
    explicit Desktop(const std::string& options = "");
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// The value for DISPLAY.
    const std::string& name() const { return name_; }

    /// As a desktop does when the user logs in. The first takes lines such as "Xft.dpi: 144".
    void set_resources(const std::string& lines) const;
    void set_keyboard_layout(const std::string& layout) const;

    /// The window that has finished opening, or zero.
    unsigned long window() const;

    /// The X11 codes of the keys that are down.
    std::vector<int> held_keys() const;

    std::string title() const;
    Framebuffer picture() const;

    /// Returns once the program has read the events sent so far. False if it never does.
    bool ping() const;

    /// As the window's close button does.
    void close() const;

    /// As a file manager does, wherever the pointer is.
    bool drop(const std::vector<std::filesystem::path>& files) const;

    /// Takes the display away from under the program.
    void disconnect_program() const;

  private:
    struct Connection;

    TemporaryFolder folder_;
    Process server_;
    std::string name_;
    std::unique_ptr<Connection> x_;
};

}  // namespace minirt::testing
