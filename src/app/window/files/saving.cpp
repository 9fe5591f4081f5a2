#include "app/window/files/saving.hpp"

#include <stdexcept>

#include "app/window/actions/view_actions.hpp"
#include "app/window/files/recovery.hpp"
#include "app/window/platform/file_names.hpp"
#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

using Next = std::function<void()>;

bool has_scene_file(const Workspace& workspace) {
    return !workspace.file.path.empty() && !is_model_file(workspace.file.path);
}

void write_scene(Workspace& workspace, const std::filesystem::path& file, const Next& next) {
    Editor& editor = workspace.editor;
    Document& document = workspace.file.document;
    if (!has_scene_file(workspace) && !has_keyed_camera(workspace)) take_view(workspace);
    editor.end_step();
    std::string bytes;
    editor.with_lines([&](Scene& lines) { bytes = document.save(lines, editor.unsaved(), file); });
    editor.mark_saved();
    workspace.loader.cancel();  // What it is reading may be the version that has just been replaced.
    note_disk_version(workspace, file, stamp_of(file), std::hash<std::string>()(bytes));
    remove_recovery(workspace);
    workspace.automatic_exposure.chosen_for.reset();  // As it would be for this file.
    if (workspace.problems.errors > 0) show_problems(workspace, {});
    const char* advice = view_has_moved(workspace) ? ". The view is not part of it: T makes it the camera" : "";
    say(workspace, "Saved " + scene_name(workspace) + advice);
    if (next) next();
}

void ask_to_replace(Workspace& workspace, const std::filesystem::path& file, const std::string& why, const Next& next) {
    workspace.dialog =
        Dialog{.title = file.filename().string() + why,
               .text = "Saving over it would lose what it holds now.",
               .safe = {"Choose another name", [&workspace, next](const auto&) { save_as(workspace, next); }},
               .risky = {{"Replace", [&workspace, file, next](const auto&) { write_scene(workspace, file, next); }}}};
}

void save_to(Workspace& workspace, const std::filesystem::path& file, const Next& next) {
    if (is_model_file(file)) throw std::runtime_error("That is a model's file. A scene's name ends in .rt.");
    const std::optional<FileStamp> stamp = stamp_of(file);
    if (!stamp && exists(file)) throw std::runtime_error(file.string() + " is not a regular file");
    if (!stamp || stamp == workspace.file.stamp) return write_scene(workspace, file, next);
    workspace.file.document.require_not_asset(workspace.editor.scene(), file);
    const bool is_own = file == workspace.file.path;
    ask_to_replace(workspace, file, is_own ? " has changed on disk" : " exists already", next);
}

}  // namespace

void save(Workspace& workspace, const Next& next) {
    const std::filesystem::path file = workspace.file.path;
    if (!has_scene_file(workspace)) return save_as(workspace, next);
    try {
        save_to(workspace, file, next);
    } catch (const std::runtime_error& error) {
        save_as(workspace, next);
        if (workspace.dialog) workspace.dialog->error = error.what();
    }
}

void save_as(Workspace& workspace, const Next& next) {
    const auto save_typed = [&workspace, next](const std::filesystem::path& typed) {
        save_to(workspace, scene_file_for(typed), next);
    };
    const std::filesystem::path& own = workspace.file.path;
    const std::filesystem::path offered = has_scene_file(workspace) ? own : new_scene_name(own);
    workspace.dialog = Dialog{.title = "Save the scene as",
                              .safe = {"Save", save_typed},
                              .name = offered.filename(),
                              .folder = own.parent_path(),
                              .extensions = extensions_of(FileKind::scene)};
}

void after_keeping_edits(Workspace& workspace, const Next& next) {
    if (!has_unsaved_work(workspace)) return next();
    const auto discard = [&workspace, next](const auto&) {
        remove_recovery(workspace);
        next();
    };
    workspace.dialog = Dialog{.title = "Save your edits?",
                              .text = "What you have changed in " + scene_name(workspace) + " will be lost otherwise.",
                              .safe = {"Save", [&workspace, next](const auto&) { save(workspace, next); }},
                              .risky = {{"Discard", discard}},
                              .quit_key_discards = true};
}

void ask_to_quit(Workspace& workspace) {
    after_keeping_edits(workspace, [&workspace] { workspace.quit = true; });
}

void note_disk_version(Workspace& workspace, const std::filesystem::path& path, std::optional<FileStamp> stamp,
                       std::size_t fingerprint) {
    OpenFile& file = workspace.file;
    file.path = path;
    file.stamp = stamp;
    file.fingerprint = fingerprint;
    file.baseline = fingerprint;
    file.is_only_copy = false;
    file.watch = FileWatch(file.path, stamp);
    file.browsed = file.path;
}

}  // namespace minirt
