#pragma once

#include "app/window/dialog.hpp"

namespace minirt {

/// Shows the open dialog. One that asks for a file lists the folder of the path typed so far.
class DialogBox {
  public:
    void draw(std::optional<Dialog>& dialog);

  private:
    /// True if the file that was already marked is clicked, as by the second half of a double click.
    bool draw_files(Dialog& dialog, std::string& typed);

    std::optional<std::filesystem::path> listed_;
    std::filesystem::path whereabouts_;  ///< The same folder, spelt in full.
    std::vector<std::string> names_;
    bool had_active_item_ = false;
    int renewals_ = 0;  ///< How often the name was set other than by typing: ImGui holds on to its own copy.
};

}  // namespace minirt
