#pragma once

#include <string_view>

#include "support/catch.hpp"
#include "window/desktop.hpp"

namespace minirt::testing {

/// A red ball in the middle of a 640x360 picture, 32 pixels to the unit, and a blue one to its left.
inline constexpr std::string_view two_balls =
    "# two balls\n"
    "A 0.5 255,255,255\n"
    "C 0,0,10 0,0,-1 90\n"
    "L 0,4,8 0.5 255,255,255\n"
    "sp 0,0,0   4 255,0,0  # red\n"
    "sp -6,0,0  2 0,0,255\n";

/// `text` with its first `old` replaced.
std::string with(std::string_view text, std::string_view old, std::string_view replacement);

inline constexpr int panel_width = 320;

inline const std::string red_moved = with(two_balls, "sp 0,", "sp 0.2,");
inline const std::string red_painted = with(two_balls, "255,0,0", "0,255,0");

/// One of the interface's colours, which are 0xAABBGGRR, as a pixel.
inline Pixel seen_as(std::uint32_t colour) { return (colour & 0xFF) << 16 | (colour & 0xFF00) | (colour >> 16 & 0xFF); }

Desktop& shared_desktop();

/// Someone at the real program, in a folder of their own that holds `balls.rt`.
class User {
  public:
    explicit User(const Desktop& on = shared_desktop());
    User(const User&) = delete;
    User& operator=(const User&) = delete;

    /// Fails the test if the program has crashed or a sanitizer has spoken.
    ~User();

    /// Returns once the window is open, has the keyboard, and has a title that ends like this.
    void start(const std::string& arguments = "balls.rt --size 640x360", const std::string& title = " - minirt");

    /// Runs another copy of the program to its end, and returns its exit status.
    int runs(const std::string& arguments) const;

    /// Then makes the edit that turns `two_balls` into `red_moved`.
    void starts_editing(const std::string& arguments = "balls.rt --size 640x360");

    /// Runs xdotool commands. The window is at the screen's corner, so positions are the picture's.
    void does(const std::string& commands) const;
    void presses(const std::string& keys) const;

    /// A tab and a line end are their keys.
    void types(std::string_view text) const;
    void clicks(int x, int y) const;

    /// Waits for this colour to show, and clicks its last pixel: that is how a button is found.
    void clicks_on(Pixel colour) const;
    void drags(int x, int y, int to_x, int to_y, int button = 1) const;

    /// Replaces a file as editors do that save by renaming.
    void writes(const std::string& name, std::string_view text) const;

    // Each of these waits for it.
    bool sees_title(const std::string& title) const;
    bool sees_any(Pixel colour, bool present = true) const;
    bool sees_dialog(bool open = true) const;
    bool finds(const std::string& name, std::string_view text) const;

    /// Whether the window comes to show what `-o` writes for this scene, outside the strips where notices go.
    bool sees(std::string_view scene, const std::string& options = "--size 640x360", int strip = 60) const;

    bool sees_file(const std::string& image) const;

    Framebuffer image_of(std::string_view scene, const std::string& options = "--size 640x360") const;
    std::string output() const { return contents_of(folder / "output"); }
    Process& program() { return *program_; }

    const Desktop& desktop;
    const TemporaryFolder folder;
    int expected_status = 0;

  private:
    bool sees_picture(const Framebuffer& expected, int strip) const;

    std::unique_ptr<Process> program_;
};

}  // namespace minirt::testing
