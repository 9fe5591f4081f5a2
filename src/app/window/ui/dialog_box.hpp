#pragma once

#include "app/window/dialog.hpp"

namespace minirt {

/// Shows the open dialog. One that asks for a file lists the folder of the path typed so far.
class DialogBox {
  public:
    void draw(std::optional<Dialog>& dialog);

  private:
    void draw_path(Dialog& dialog, std::string& path);

    std::optional<std::filesystem::path> listed_;
    std::vector<std::string> names_;
    int opened_ = 0;  ///< Counts the dialogs, so that none inherits the last one's text or size.
};

}  // namespace minirt
