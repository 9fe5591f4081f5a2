#include "app/window/files/recovery.hpp"

#include <stdexcept>

#include "app/window/platform/file_names.hpp"
#include "minirt/format/message.hpp"

namespace minirt {
namespace {

/// A scene that is just as it was restored has its copy already.
bool needs_copy(const Workspace& workspace) {
    const bool is_as_restored = workspace.file.restored_from && !workspace.editor.has_unsaved();
    return has_unsaved_work(workspace) && !is_as_restored;
}

/// If the text cannot be made, that shows when it is asked for, like any other failure to write it.
std::function<std::string()> text_of(Workspace& workspace) {
    try {
        std::function<std::string()> text;
        workspace.editor.with_lines(
            [&](const Scene& lines) { text = workspace.file.document.snapshot(lines, workspace.editor.unsaved()); });
        return text;
    } catch (const std::runtime_error& error) {
        return [error]() -> std::string { throw std::runtime_error(error); };
    }
}

void start_writing(Workspace& workspace) {
    OpenFile& file = workspace.file;
    const Origin origin{real_path(file.path), real_path(file.document.folder() / "."), file.fingerprint};
    workspace.autosave.write(origin, text_of(workspace), std::exchange(file.restored_from, nullptr));
}

void say_where(const std::filesystem::path& file) {
    print_message("Your unsaved edits are in " + file.string() + '\n');
}

bool keep_edits(Workspace& workspace) {
    if (!needs_copy(workspace)) {
        say_where(workspace.file.restored_from->file());
        return true;
    }
    for (const std::filesystem::path& file : recovery_names(workspace.file.path)) {
        try {
            create_directories(absolute(file).parent_path());
            workspace.editor.with_lines([&](const Scene& lines) {
                workspace.file.document.save_copy(lines, workspace.editor.unsaved(), file);
            });
            say_where(file);
            remove_recovery(workspace);
            return true;
        } catch (const std::runtime_error& error) {
            print_message(std::string(error.what()) + '\n');
        }
    }
    print_message("Error: your unsaved edits could not be kept\n");
    return false;
}

}  // namespace

bool update_recovery(Workspace& workspace) {
    if (workspace.quit || !needs_copy(workspace)) {
        workspace.autosave.remove();
    } else if (workspace.autosave.is_due(workspace.editor.revision())) {
        start_writing(workspace);
    }
    const std::optional<std::string> why = workspace.autosave.take_failure();
    if (!why) return false;
    const std::string message = "Your edits have no recovery copy, so save them often: " + *why;
    print_message(message + '\n');
    complain(workspace, message);
    return true;
}

void remove_recovery(Workspace& workspace) {
    workspace.autosave.remove(std::exchange(workspace.file.restored_from, nullptr));
}

bool write_final_recovery(Workspace& workspace) {
    const bool is_kept = workspace.quit || !has_unsaved_work(workspace) || keep_edits(workspace);
    if (is_kept) workspace.autosave.remove();
    workspace.autosave.finish();
    return is_kept;
}

}  // namespace minirt
