#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/window/dialog.hpp"
#include "app/window/drag.hpp"
#include "app/window/history.hpp"
#include "app/window/inspection.hpp"
#include "app/window/platform/autosave.hpp"
#include "app/window/platform/file_watch.hpp"
#include "app/window/platform/worker.hpp"
#include "app/window/timeline.hpp"
#include "minirt/edit/duplication.hpp"
#include "minirt/edit/editor.hpp"
#include "minirt/edit/incremental_copy.hpp"
#include "minirt/format/load.hpp"
#include "minirt/render/renderer.hpp"
#include "minirt/render/view_options.hpp"

namespace minirt {

/// Where the scene came from, and what is known of that file.
struct OpenFile {
    // With the workspace's editor, these three are the `Version` that is shown.
    Document document;
    std::size_t baseline = 0;
    std::shared_ptr<RecoveryCopy> restored_from;

    /// Empty unless it is a regular file: what is saved into a pipe is lost. It may be a model's, which is never
    /// written.
    std::filesystem::path path;
    std::optional<FileStamp> stamp;              ///< Of the version that was last read or saved.
    std::size_t fingerprint = 0;                 ///< A hash of that version's bytes.
    bool is_only_copy = false;                   ///< That version has since been deleted or replaced.
    Strictness strictness = Strictness::normal;  ///< For reloads.
    FileWatch watch;
    std::filesystem::path browsed;  ///< Where browsing goes on from: past this file, if a neighbour failed to open.
};

/// The file that the error card is about.
struct FailedFile {
    std::filesystem::path path;
    FileWatch watch;
    std::string recovery_hint;
};

/// One number in the panel.
struct Touched {
    Id id;
    std::string_view field;
    std::optional<int> component;  ///< Of a triple. None for the whole of a value.
    bool operator==(const Touched&) const = default;
};

/// A text box of the panel that a command can give the keyboard.
enum class PanelBox : std::uint8_t { search, name };

/// A line of text that shows for a while.
struct Notice {
    std::string text;
    bool is_problem = false;
    Time until;
};

struct alignas(8) PhotoProgress {
    float fraction = 0;
    float seconds = 0;  ///< What that much has taken.
};

enum class ExportKind : std::uint8_t { photo, film };

inline std::string_view name_of(ExportKind kind) { return kind == ExportKind::film ? "film" : "photo"; }

/// The photos and films that are being rendered, one after another.
struct Photos {
    std::deque<ExportKind> pending;
    std::vector<std::filesystem::path> film_files;  ///< Of the films since a film last began with nothing pending.
    std::atomic<PhotoProgress> progress;            ///< Of the first. The worker writes it.
    std::weak_ptr<const Renderer> renderer;  ///< The last that was shared with the worker, which must not be updated.
    std::optional<Resolution> size;          ///< The last that the user chose, unless that was the picture's.
    Worker worker;
};

/// The scene, model or image that was last asked for.
struct Loading {
    std::string name;                 ///< Empty once it has been cancelled.
    Time shown_from;                  ///< A quick load shows no progress.
    std::atomic<float> fraction = 0;  ///< The workers write it.
    std::weak_ptr<Scene> assets;      ///< What the asset loader reads into.
};

/// The exposure for path tracing where neither an option nor the scene gives one.
struct AutomaticExposure {
    /// What changes the light so much that the exposure is chosen again.
    struct Lighting {
        LightMode lights;
        std::optional<Sky::Kind> sky;
        std::optional<std::uint32_t> panorama;
        int depth;
        bool operator==(const Lighting&) const = default;
    };

    double stops = 0;
    std::optional<Lighting> chosen_for;  ///< Nothing when it is to be chosen again.
};

enum class Phase : std::uint8_t {
    starting,  ///< The first scene is still loading.
    running,
    failed,  ///< It did not load, and the program ends.
};

/// The state of the window, which commands change and the interface shows. Only the main thread touches it.
struct Workspace {
    Editor editor;
    History history;
    std::shared_ptr<Renderer> renderer;  ///< May lag the editor: see renderer_updates.hpp.
    std::size_t renderer_revision = 0;   ///< Goes up whenever the renderer is updated or replaced.
    bool needs_new_renderer = false;     ///< The scene has changed too much for an update in place.
    IncrementalCopy scene_copy;          ///< To build that renderer from.
    OpenFile file;
    Strictness strictness = Strictness::normal;

    ViewOptions view_options;               ///< The command line's, as the keys and the panel have changed them.
    std::optional<DisplayMode> given_mode;  ///< The command line's own.
    AutomaticExposure automatic_exposure;
    View view;  ///< All but its camera and sky follows from the above: see actions/render_actions.hpp.
    Id camera{Id::Kind::camera};  ///< The scene's camera that the view set out from.
    double reach = 10;            ///< The scale of steps and speeds.
    glm::ivec2 size{1, 1};        ///< Of the picture, in pixels: the window less the panel and the timeline.
    float text_scale = 1;

    std::optional<Drag> drag;
    std::optional<Handle> active_handle;  ///< The one under the pointer, or held.
    std::optional<std::array<dvec2, 2>> selection_rectangle;
    mutable SelectionSummary selection_summary;  ///< Read it through `summary_of`.
    std::optional<Touched> touched;
    std::optional<PanelBox> wanted_box;  ///< Until the panel is next drawn.
    Duplicator duplicator;

    Timeline timeline;
    Inspector inspector;
    std::optional<ComparedPicture> compared;

    std::optional<Dialog> dialog;
    Notice notice;
    Report problems;
    Time problems_until;
    FailedFile failed;
    Time markers_until;
    bool show_panel = false;
    bool show_help = false;
    bool full_screen = false;
    bool quit = false;  ///< The window closes once the photos are written.
    Phase phase = Phase::running;

    Autosave autosave;
    Photos photos;
    Loading loading;
    Worker loader;
    Worker asset_loader;
    Worker comparer;
    Worker builder;  ///< Of a renderer to replace the present one.
};

/// Shows a short confirmation.
void say(Workspace& workspace, std::string text);

/// Shows, for longer, why something was not done.
void complain(Workspace& workspace, std::string text);

/// Shows a report: its warnings for a while, its errors until they are mended.
void show_problems(Workspace& workspace, Report report);

/// Whether the error card is open.
inline bool shows_errors(const Workspace& workspace) { return workspace.problems_until == never; }
inline void close_problems(Workspace& workspace) { workspace.problems_until = {}; }

/// Puts a version in the window, with a renderer that is up to date with it. Without one, one is built in the
/// background. `time` is the moment of its animation to show.
void show_version(Workspace& workspace, Version version, std::shared_ptr<Renderer> renderer, double time);

/// Makes an edit, or complains and returns false.
bool edit(Workspace& workspace, Id id, const std::optional<Element>& element);

/// The same for several changes, all or none.
bool edit(Workspace& workspace, const Changes& changes);

/// False until the first scene has loaded, while a dialog is open, and when the window is about to close.
inline bool accepts_edits(const Workspace& workspace) {
    return workspace.phase == Phase::running && !workspace.dialog && !workspace.quit;
}

/// Call before giving a file to one of the loaders, which reports its progress to the result.
ProgressCallback begin_loading(Workspace& workspace, const std::filesystem::path& file);

/// Whether a file is being read that the user could cancel.
bool is_loading(const Workspace& workspace);

/// Without its first scene, the window closes.
void cancel_loading(Workspace& workspace);

Projection projection_of(const Workspace& workspace);

/// The object under a pixel.
std::optional<Pick> pick_at(const Workspace& workspace, const dvec2& pixel);

/// Whether the scene differs from what was last read from its file or saved to it.
bool has_unsaved_edits(const Workspace& workspace);

/// Whether quitting would lose anything.
bool has_unsaved_work(const Workspace& workspace);

/// The file's name, or a word for a scene that has none.
std::string scene_name(const Workspace& workspace);

}  // namespace minirt
