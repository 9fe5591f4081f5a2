#include "app/window/event_loop.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/actions/compare_actions.hpp"
#include "app/window/actions/inspect_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "app/window/actions/time_actions.hpp"
#include "app/window/files/dropping.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/files/recovery.hpp"
#include "app/window/platform/termination.hpp"
#include "app/window/platform/text_input.hpp"
#include "app/window/renderer_updates.hpp"
#include "app/window/ui/cutter_lines.hpp"
#include "app/window/ui/inspector_lines.hpp"
#include "minirt/edit/selection.hpp"

namespace minirt {
namespace {

/// Null unless something that has an outline is selected, so that selecting a light does not draw the picture again.
std::shared_ptr<const std::vector<Id>> marked_ids(const Editor& editor) {
    const auto has_outline = [](Id id) { return is_drawn_kind(id.kind); };
    return std::ranges::any_of(editor.selected_ids(), has_outline) ? editor.shared_selection() : nullptr;
}

}  // namespace

EventLoop::EventLoop(Workspace& workspace, Screen& screen)
    : workspace_(workspace), screen_(screen), interface_(screen, workspace, viewport_) {}

void EventLoop::run() {
    start_waking_event_loop();
    while (!is_done()) {
        collect_results();
        keyboard_.advance(workspace_);
        close_undo_step();
        if (update_recovery(workspace_)) interface_due_ = now();
        const Time picture_due = update_picture();
        const Time screen_due = update_screen();
        const bool has_played = play_on();
        set_text_input(Interface::is_typing());
        // A signal does not end SDL's wait, so no wait is long.
        const Time next_look =
            now() + (keyboard_.is_held() || workspace_.timeline.playback ? frame_period / 2 : Seconds(0.1));
        const Time disk_due = workspace_.file.watch.next_poll() > now() ? workspace_.file.watch.next_poll() : never;
        if (!is_done()) wait_for_events(has_played ? now() : std::min({picture_due, screen_due, next_look, disk_due}));
    }
}

bool EventLoop::is_done() const {
    return TerminationGuard::requested() || workspace_.phase == Phase::failed ||
           (workspace_.quit && workspace_.photos.pending.empty());
}

bool EventLoop::stop_workers() {
    std::vector<Worker*> workers = viewport_.workers();
    workers.insert(workers.end(), {&interface_.worker(), &workspace_.photos.worker, &workspace_.loader,
                                   &workspace_.asset_loader, &workspace_.builder, &workspace_.comparer});
    for (Worker* worker : workers) worker->cancel();
    // A film has to end ffmpeg and remove its unfinished file.
    if (!workspace_.photos.film_files.empty()) workspace_.photos.worker.stop_by(now() + Seconds(3));
    const Time deadline = now() + 3 * frame_period;
    return std::ranges::all_of(workers, [&](Worker* worker) { return worker->stop_by(deadline); });
}

void EventLoop::collect_results() {
    if (!dropped_.empty()) drop_files(workspace_, std::exchange(dropped_, {}), screen_.drop_point());
    if (!workspace_.quit && follow_disk(workspace_)) interface_due_ = now();
    // Laid out at once, because the next keys may be for the dialog that has just been renewed.
    if (workspace_.asset_loader.deliver()) interface_due_ = std::min(interface_.lay_out(), now());
    for (Worker* worker : {&workspace_.photos.worker, &workspace_.builder}) {
        if (worker->deliver()) interface_due_ = now();
    }
    if (interface_.update_fonts()) interface_due_ = now();
}

void EventLoop::wait_for_events(Time until) {
    const Time start = now();
    SDL_Event event;
    if (SDL_WaitEventTimeout(&event, static_cast<int>(std::ceil(1000 * std::max(0.0, (until - start).count())))) == 0)
        return;
    // However fast events come, the picture gets its turn.
    const Time enough = now() + frame_period;
    handle(event);
    while (!workspace_.quit && now() < enough && SDL_PollEvent(&event) != 0) handle(event);
}

void EventLoop::close_undo_step() {
    if (!keyboard_.is_editing() && !workspace_.drag && !Interface::is_in_use()) workspace_.editor.end_step();
}

/// The next frame's scene is worked out while this one's is being drawn.
bool EventLoop::play_on() {
    if (workspace_.editor.has_changed() || viewport_.is_stale() || !advance_playback(workspace_)) return false;
    interface_due_ = now();
    return true;
}

Time EventLoop::update_picture() {
    try {
        viewport_.collect();
    } catch (const GpuError& error) {
        leave_gpu(workspace_, error);
        viewport_.invalidate();
        interface_due_ = now();
    }
    interface_.fit_picture();
    if (workspace_.phase != Phase::running) return never;
    const Time renderer_due = update_renderer(workspace_, viewport_);
    update_view_settings(workspace_);
    if (update_comparison(workspace_)) interface_due_ = now();
    if (update_inspector(workspace_, interface_.pointer())) interface_due_ = now();
    Shot shot{workspace_.renderer, workspace_.view, workspace_.size};
    shot.view.is_transparent = false;  // Only a photo can be.
    shot.view.marked = marked_ids(workspace_.editor);
    return std::min(renderer_due, viewport_.aim(shot, !workspace_.photos.pending.empty()));
}

Time EventLoop::update_screen() {
    screen_.set_title(workspace_.phase == Phase::running
                          ? scene_name(workspace_) + (has_unsaved_work(workspace_) ? "*" : "") + " - minirt"
                          : "minirt: loading " + workspace_.loading.name);
    screen_.set_full_screen(workspace_.full_screen);
    // In motion the interface goes out with the pictures, unless they are slow in coming.
    const Time due = std::max(interface_due_, last_presented_ + (viewport_.is_moving() ? 3 : 1) * frame_period);
    if (!viewport_.has_news() && now() < due) return due;

    interface_due_ = interface_.lay_out();
    if (const Framebuffer* compared = shown_comparison(workspace_)) {
        screen_.draw(*compared, {compared->width, compared->height}, workspace_.size, Filter::nearest);
    } else {
        screen_.draw(viewport_.picture(), viewport_.full_size(), workspace_.size, viewport_.filter());
    }
    const Projection shown(viewport_.shown_camera(), workspace_.size);
    draw_lines(inspector_lines(workspace_, shown), screen_.surface());
    draw_lines(cutter_lines(workspace_, shown), screen_.surface());
    interface_.draw();
    screen_.present();
    viewport_.presented();
    last_presented_ = now();
    return std::max(interface_due_, last_presented_ + frame_period);
}

}  // namespace minirt
