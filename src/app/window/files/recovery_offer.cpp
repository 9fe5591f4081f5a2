#include "app/window/files/recovery_offer.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "app/window/actions/history_actions.hpp"
#include "app/window/files/loading.hpp"

namespace minirt {
namespace {

using SharedCopy = std::shared_ptr<RecoveryCopy>;

bool holds_text(const std::filesystem::path& file, std::string_view text) {
    std::error_code unreadable;
    if (file_size(file, unreadable) != text.size()) return false;
    std::ifstream in(file, std::ios::binary);
    return std::equal(text.begin(), text.end(), std::istreambuf_iterator(in), std::istreambuf_iterator<char>());
}

/// Whether the scene's file has changed since the copy's edits were made to it.
bool is_outdated(const RecoveryCopy& copy, const OpenFile& file) {
    if (!file.stamp) return false;
    if (const std::optional<Origin>& origin = copy.origin()) return origin->fingerprint != file.fingerprint;
    std::error_code gone;
    return file.stamp->written > last_write_time(copy.file(), gone);
}

void restore(Workspace& workspace, const SharedCopy& copy) {
    // Lenient, because the text keeps any faulty lines that the scene had, and a texture may have gone since.
    LoadOptions options{.strictness = Strictness::lenient};
    if (const std::optional<Origin>& origin = copy->origin()) options.folder = origin->folder;
    load_in_background(workspace, copy->file(), options, [&workspace, copy](const SharedScene& scene) {
        if (is_outdated(*copy, workspace.file)) workspace.file.stamp.reset();  // So that a save asks first.
        Version version = take_version(*scene);
        version.restored_from = copy;
        push_version(workspace, std::move(version), std::move(scene->renderer));
        show_problems(workspace, std::move(scene->loaded.report));
        say(workspace, "Restored your edits. Ctrl+S saves them");
    });
}

std::string description_of(const RecoveryCopy& copy, const OpenFile& file, std::size_t older) {
    const std::optional<Origin>& origin = copy.origin();
    const std::time_t written = copy.written();
    std::tm local{};
    localtime_r(&written, &local);
    std::string text = fmt::format("They were kept on {:%Y-%m-%d at %H:%M}", local);
    text += origin ? "." : fmt::format(", in {}.", copy.file().filename().string());
    if (origin && file.path.empty() && !origin->scene.empty())
        text += fmt::format(" They were made to {}, which is no longer there.", origin->scene.string());
    if (is_outdated(copy, file)) text += " The scene's file has changed since, and they do not include that change.";
    if (older > 0) text += older == 1 ? " There is one older copy." : fmt::format(" There are {} older copies.", older);
    return text;
}

}  // namespace

void offer_recovery(Workspace& workspace) {
    const OpenFile& file = workspace.file;
    std::vector<SharedCopy> copies = RecoveryCopy::find(file.path);
    std::erase_if(copies, [&](const SharedCopy& copy) { return holds_text(copy->file(), file.document.original()); });
    if (copies.empty()) return;
    const SharedCopy copy = copies.front();
    const auto discard = [&workspace, copy](const auto&) {
        copy->remove();
        offer_recovery(workspace);
    };
    const std::string subject = file.path.empty() ? "an earlier scene" : scene_name(workspace);
    workspace.dialog = Dialog{.title = fmt::format("Restore your unsaved edits to {}?", subject),
                              .text = description_of(*copy, file, copies.size() - 1),
                              .safe = {"Restore", [&workspace, copy](const auto&) { restore(workspace, copy); }},
                              .risky = {{"Discard", discard}},
                              .cancel_label = "Ask next time"};
}

}  // namespace minirt
