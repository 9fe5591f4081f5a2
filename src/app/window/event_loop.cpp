#include "app/window/event_loop.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/files/opening.hpp"
#include "app/window/files/recovery.hpp"
#include "app/window/files/screenshot.hpp"
#include "app/window/platform/ending.hpp"

namespace minirt {

EventLoop::EventLoop(Workspace& workspace, Screen& screen)
    : workspace_(workspace), screen_(screen), interface_(screen, workspace, viewport_) {}

void EventLoop::run() {
    while (!Ending::requested() && !(workspace_.quit && workspace_.screenshots.empty())) {
        if (follow_disk(workspace_)) interface_due_ = now();
        if (workspace_.photographer.deliver()) interface_due_ = now();
        keyboard_.advance(workspace_);
        close_undo_step();
        if (update_recovery(workspace_)) interface_due_ = now();
        const Time picture_due = update_picture();
        const Time screen_due = update_screen();
        // A signal does not end SDL's wait, so no wait is long.
        const Time next_look = now() + (keyboard_.is_held() ? frame_period / 2 : Seconds(0.2));
        const Time disk_due = workspace_.file.watch.next_poll() > now() ? workspace_.file.watch.next_poll() : never;
        wait_for_events(std::min({picture_due, screen_due, next_look, disk_due}));
    }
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

Time EventLoop::update_picture() {
    viewport_.collect();
    workspace_.size = screen_.size();
    Editor& editor = workspace_.editor;
    if (editor.has_changed() && !workspace_.photographer.busy()) {
        viewport_.invalidate();
        if (!viewport_.is_drawing()) workspace_.renderer->update(editor.scene(), editor.take_changed());
    }
    develop_screenshots(workspace_);
    Shot shot{workspace_.renderer, workspace_.view, workspace_.size};
    if (const std::optional<Id> id = editor.selection(); id && id->kind == Id::Kind::object)
        shot.view.marked = id->index;
    return viewport_.aim(shot);
}

Time EventLoop::update_screen() {
    screen_.set_title(scene_name(workspace_) + (has_unsaved_work(workspace_) ? "*" : "") + " - minirt");
    screen_.set_full_screen(workspace_.full_screen);
    // In motion the interface goes out with the pictures, unless they are slow in coming.
    const Time due = std::max(interface_due_, last_presented_ + (viewport_.is_moving() ? 3 : 1) * frame_period);
    if (!viewport_.has_news() && now() < due) return due;

    interface_due_ = interface_.lay_out();
    screen_.draw(viewport_.picture());
    interface_.draw();
    screen_.present();
    viewport_.presented();
    last_presented_ = now();
    return std::max(interface_due_, last_presented_ + frame_period);
}

}  // namespace minirt
