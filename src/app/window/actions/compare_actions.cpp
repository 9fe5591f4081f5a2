#include "app/window/actions/compare_actions.hpp"

#include <stdexcept>

#include "app/window/platform/file_names.hpp"
#include "minirt/app/element_names.hpp"

namespace minirt {
namespace {

void compare_from(Workspace& workspace, const std::filesystem::path& file, const Camera& camera) {
    const View view{.camera = camera, .samples = 1, .lights = workspace.view.lights};
    const ComparedPicture asked{file, FileWatch(file, stamp_of(file)), camera, workspace.renderer_revision};
    workspace.comparer.cancel();
    workspace.comparer.post([&workspace, asked, view, scene = workspace.editor.scene(),
                             document = workspace.file.document](const std::stop_token&) -> Worker::Sequel {
        try {
            const auto result = std::make_shared<ComparedPicture>(asked);
            result->comparison = compare(Renderer(scene), scene, view, read_compared_picture(asked.file));
            result->difference = difference_of(result->comparison);
            result->report = to_text(result->comparison, element_namer(scene, document));
            return [&workspace, result] {
                if (workspace.compared) result->shown = workspace.compared->shown;
                workspace.compared = std::move(*result);
            };
        } catch (const std::exception& error) {
            return [&workspace, problem = std::string(error.what())] { complain(workspace, problem); };
        }
    });
}

}  // namespace

void ask_to_compare(Workspace& workspace) {
    const auto use = [&workspace](const std::filesystem::path& file) {
        if (!is_regular_file(file)) throw std::runtime_error("There is no such file.");
        compare_with(workspace, file);
    };
    workspace.dialog = Dialog{.title = "Compare your program's picture with this view",
                              .safe = {"Compare", use},
                              .name = "",
                              .folder = workspace.file.path.parent_path(),
                              .extensions = extensions_of(FileKind::image)};
}

void compare_with(Workspace& workspace, const std::filesystem::path& file) {
    compare_from(workspace, file, workspace.view.camera);
}

void flip_comparison(Workspace& workspace) {
    if (!workspace.compared) return ask_to_compare(workspace);
    ComparedPicture& compared = *workspace.compared;
    if (std::exchange(workspace.view.camera, compared.camera) == compared.camera)
        compared.shown = static_cast<ComparedPicture::Shown>((static_cast<int>(compared.shown) + 1) % 3);
}

bool update_comparison(Workspace& workspace) {
    if (workspace.comparer.deliver()) return true;
    std::optional<ComparedPicture>& compared = workspace.compared;
    if (!compared) return false;
    if (compared->scene != workspace.renderer_revision) return compared.reset(), true;
    if (!workspace.comparer.busy() && compared->watch.poll()) compare_from(workspace, compared->file, compared->camera);
    return false;
}

const Framebuffer* shown_comparison(const Workspace& workspace) {
    const std::optional<ComparedPicture>& compared = workspace.compared;
    if (!compared || compared->camera != workspace.view.camera) return nullptr;
    if (compared->shown == ComparedPicture::Shown::difference) return &compared->difference;
    return compared->shown == ComparedPicture::Shown::theirs ? &compared->comparison.theirs
                                                             : &compared->comparison.ours;
}

}  // namespace minirt
