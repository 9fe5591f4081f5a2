// Everything that the user can ask of the window.

#include "app/window/actions/arrange_actions.hpp"
#include "app/window/actions/clipboard_actions.hpp"
#include "app/window/actions/compare_actions.hpp"
#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/field_actions.hpp"
#include "app/window/actions/group_actions.hpp"
#include "app/window/actions/history_actions.hpp"
#include "app/window/actions/inspect_actions.hpp"
#include "app/window/actions/key_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "app/window/actions/time_actions.hpp"
#include "app/window/actions/view_actions.hpp"
#include "app/window/files/film_export.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/files/photo.hpp"
#include "app/window/files/photo_dialog.hpp"
#include "app/window/files/saving.hpp"
#include "app/window/input/commands.hpp"

namespace minirt {
namespace {

using Hold = Command::Hold;
using Keys = std::vector<Key>;

/// Two keys that act in opposite ways.
Keys either_way(SDL_Scancode forwards, SDL_Scancode backwards, unsigned modifiers = 0) {
    return {{forwards, 1, modifiers}, {backwards, -1, modifiers}};
}

/// One key, which acts the opposite way with Shift.
Keys shift_reverses(SDL_Scancode code) { return {{code}, {code, -1, Key::shift}}; }

Key ctrl(SDL_Scancode code, unsigned modifiers = 0) { return {code, 1, Key::ctrl | modifiers}; }

Command gesture(std::string_view name, std::string_view help) { return {.name = name, .help = help, .gesture = name}; }

template <auto Act>
Command simple(std::string_view name, std::string_view help, Keys keys, Hold hold = Hold::nothing) {
    return {name, help, std::move(keys), hold, [](Workspace& workspace, double) { Act(workspace); }};
}

template <bool Workspace::*Flag>
void toggle(Workspace& workspace) {
    workspace.*Flag = !(workspace.*Flag);
}

void close_or_quit(Workspace& workspace) {
    if (workspace.dialog) return workspace.dialog.reset();
    if (std::exchange(workspace.show_help, false)) return;
    if (shows_errors(workspace)) return close_problems(workspace);
    if (is_loading(workspace)) return cancel_loading(workspace);
    if (close_inspector(workspace)) return;
    if (workspace.compared) return workspace.compared.reset();
    if (!cancel_photos(workspace)) ask_to_quit(workspace);
}

void delete_keys_or_selection(Workspace& workspace) {
    selected_keys(workspace).empty() ? delete_selection(workspace) : delete_keys(workspace);
}

void discard_or_quit(Workspace& workspace) {
    if (workspace.dialog && workspace.dialog->quit_key_discards) return answer(workspace.dialog, true);
    if (workspace.quit && cancel_photos(workspace)) return;
    ask_to_quit(workspace);
}

// clang-format off
std::vector<Command> flying_commands() {
    return {
        {"Fly", "Fly forward, back; faster with Shift", either_way(SDL_SCANCODE_W, SDL_SCANCODE_S), Hold::glides,
         [](Workspace& w, double time) { fly_for(w, {0, 0, time}); }},
        {"Sidestep", "Fly left, right", either_way(SDL_SCANCODE_A, SDL_SCANCODE_D), Hold::glides,
         [](Workspace& w, double time) { fly_for(w, {-time, 0, 0}); }},
        {"Sink", "Fly down, up", either_way(SDL_SCANCODE_Q, SDL_SCANCODE_E), Hold::glides,
         [](Workspace& w, double time) { fly_for(w, {0, -time, 0}); }},
        gesture("Right drag", "Look around"),
        {"Pan", "Look left, right", either_way(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, Key::alt), Hold::glides,
         [](Workspace& w, double time) { look_by(w, {-0.6 * time * w.size.x, 0}); }},
        {"Tilt", "Look up, down", either_way(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, Key::alt), Hold::glides,
         [](Workspace& w, double time) { look_by(w, {0, -0.6 * time * w.size.x}); }},
        gesture("Middle drag, Alt+drag", "Orbit the selection or the point held"),
        gesture("Shift+middle drag", "Pan; so does Shift+Alt+drag"),
        gesture("Scroll", "Narrow or widen the field of view"),
        gesture("Ctrl+scroll", "Move closer to the pointer, or back"),
        {"Top", "View from the top, the bottom", shift_reverses(SDL_SCANCODE_7), Hold::nothing,
         [](Workspace& w, double way) { view_along(w, {0, -way, 0}); }},
        {"Front", "View from the front, the back", shift_reverses(SDL_SCANCODE_8), Hold::nothing,
         [](Workspace& w, double way) { view_along(w, {0, 0, -way}); }},
        {"Side", "View from the right, the left", shift_reverses(SDL_SCANCODE_9), Hold::nothing,
         [](Workspace& w, double way) { view_along(w, {-way, 0, 0}); }},
        simple<frame_selection>("Frame", "Frame the selection or the scene", {{SDL_SCANCODE_F}}),
        simple<go_home>("Home", "Back to the scene's camera", {{SDL_SCANCODE_HOME}}),
        simple<next_camera>("Next camera", "Next camera", {{SDL_SCANCODE_SPACE}}),
        simple<take_view>("Take view", "Make this view the scene's camera", {{SDL_SCANCODE_T}}),
    };
}

std::vector<Command> display_commands() {
    return {
        simple<toggle_path_mode>("Path tracing", "Path tracing on or off", {{SDL_SCANCODE_R}}),
        simple<toggle_denoising>("Denoise", "Denoise the path tracing, or not", {{SDL_SCANCODE_G}}),
        simple<toggle_gpu>("GPU", "Draw with the GPU, or the CPU", {ctrl(SDL_SCANCODE_R)}),
        simple<next_display_mode>("Display", "Display: trace, flat, march, steps", {{SDL_SCANCODE_COMMA}}),
        simple<next_light_mode>("Lights", "Lights: all, ambient, objects", {{SDL_SCANCODE_SEMICOLON}}),
        simple<next_sky>("Sky", "Sky: the scene's, day, night", {{SDL_SCANCODE_N}}),
        simple<toggle<&Workspace::show_panel>>("Panel", "Show or hide the panel", {{SDL_SCANCODE_H}}),
        simple<toggle<&Workspace::show_help>>("Help", "Show or hide the keys", {{SDL_SCANCODE_M}, {SDL_SCANCODE_F1}}),
        simple<toggle<&Workspace::full_screen>>("Full screen", "Full screen", {{SDL_SCANCODE_F11}}),
    };
}

std::vector<Command> inspecting_commands() {
    return {
        simple<toggle_inspecting>("Inspect", "Inspect pixels; a click pins the rays", {{SDL_SCANCODE_Y}}),
        simple<toggle_frustum>("Frustum", "Show or hide the camera's frustum", {{SDL_SCANCODE_Y, 1, Key::shift}}),
        {"Tree", "The tree's boxes: next, previous level", {{SDL_SCANCODE_B}, {SDL_SCANCODE_B, -1, Key::shift}},
         Hold::nothing, [](Workspace& w, double way) { step_tree_level(w, way > 0 ? 1 : -1); }},
        simple<next_debug_view>("Debug view", "Display: normal, depth, id, shadow, cost", {{SDL_SCANCODE_PERIOD}}),
        simple<ask_to_compare>("Compare", "Compare with your program's picture", {ctrl(SDL_SCANCODE_K)}),
        simple<flip_comparison>("Flip", "Show yours, minirt's, the difference", {{SDL_SCANCODE_SLASH}}),
    };
}

std::vector<Command> arranging_commands() {
    return {
        gesture("Click", "Select; with Shift, add or take out"),
        gesture("Double click", "Select a member of a group"),
        gesture("Drag a rectangle", "Select all in it; with Shift, add"),
        {"Next object", "Select the next, previous object", {{SDL_SCANCODE_TAB}, {SDL_SCANCODE_TAB, -1, Key::shift}},
         Hold::repeats, [](Workspace& w, double way) { select_next(w, way < 0); }},
        simple<select_all>("Select all", "Select everything", {ctrl(SDL_SCANCODE_A)}),
        {"Deselect", "Select nothing", {ctrl(SDL_SCANCODE_A, Key::shift)}, Hold::nothing,
         [](Workspace& w, double) { w.editor.select(std::nullopt); }},
        gesture("Drag", "Slide it, or use a handle; Ctrl snaps"),
        simple<drop_selection>("Drop", "Drop it on the surface beneath", {{SDL_SCANCODE_END}}),
        simple<sink_selection>("Sink halfway", "Sink it halfway into its surface", {{SDL_SCANCODE_END, 1, Key::shift}}),
        simple<centre_selection>("Centre", "Centre it on what it rests on", {ctrl(SDL_SCANCODE_END)}),
        {"Move right", "Move it right, left", either_way(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT), Hold::steps,
         [](Workspace& w, double taps) { move_selection(w, {taps, 0, 0}); }},
        {"Move up", "Move it up, down", either_way(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN), Hold::steps,
         [](Workspace& w, double taps) { move_selection(w, {0, taps, 0}); }},
        {"Move away", "Move it away, nearer", either_way(SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN), Hold::steps,
         [](Workspace& w, double taps) { move_selection(w, {0, 0, taps}); }},
        {"Roll", "Turn it about the line of sight", either_way(SDL_SCANCODE_Z, SDL_SCANCODE_X), Hold::steps,
         [](Workspace& w, double taps) { turn_selection(w, {0, 0, -1}, taps); }},
        {"Tip", "Turn it about the horizontal", either_way(SDL_SCANCODE_C, SDL_SCANCODE_V), Hold::steps,
         [](Workspace& w, double taps) { turn_selection(w, {1, 0, 0}, taps); }},
        {"Swivel", "Turn it about the vertical", either_way(SDL_SCANCODE_Z, SDL_SCANCODE_X, Key::shift), Hold::steps,
         [](Workspace& w, double taps) { turn_selection(w, {0, -1, 0}, taps); }},
        simple<restand_selection>("Next side", "Stand it on its next side", {{SDL_SCANCODE_U}}),
        {"Grow", "Grow, shrink", either_way(SDL_SCANCODE_1, SDL_SCANCODE_2), Hold::steps, grow_selection},
        {"Lengthen", "Lengthen, shorten", either_way(SDL_SCANCODE_3, SDL_SCANCODE_4), Hold::steps, lengthen_selection},
        {"Lower", "Lower, raise the value last touched", either_way(SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS),
         Hold::steps, [](Workspace& w, double taps) { raise_touched(w, -taps); }},
    };
}

std::vector<Command> building_commands() {
    return {
        simple<duplicate_selection>("Duplicate", "Duplicate; again, repeat its move", {ctrl(SDL_SCANCODE_D)}),
        simple<instance_selection>("Instance", "Add a copy that follows its group", {ctrl(SDL_SCANCODE_D, Key::shift)}),
        simple<group_selection>("Group", "Group", {ctrl(SDL_SCANCODE_G)}),
        simple<ungroup_selection>("Ungroup", "Ungroup", {ctrl(SDL_SCANCODE_G, Key::shift)}),
        {"Cut out", "Cut the last selected out of the rest", {ctrl(SDL_SCANCODE_B)}, Hold::nothing,
         [](Workspace& w, double) { toggle_role(w, MemberRole::cut); }},
        {"Clip", "Keep only what is inside it", {ctrl(SDL_SCANCODE_B, Key::shift)}, Hold::nothing,
         [](Workspace& w, double) { toggle_role(w, MemberRole::clip); }},
        {"Hide", "Hide it; show everything", {ctrl(SDL_SCANCODE_H), {SDL_SCANCODE_H, -1, Key::ctrl | Key::shift}},
         Hold::nothing, [](Workspace& w, double way) { way > 0 ? hide_selection(w) : show_all(w); }},
        simple<toggle_lock>("Lock", "Lock or unlock it", {ctrl(SDL_SCANCODE_L)}),
        {"Rename", "Rename it", {{SDL_SCANCODE_F2}}, Hold::nothing, [](Workspace& w, double) { type_in(w, PanelBox::name); }},
        {"Search", "Search the list", {ctrl(SDL_SCANCODE_F)}, Hold::nothing,
         [](Workspace& w, double) { type_in(w, PanelBox::search); }},
        {"Copy", "Copy, cut as text", {ctrl(SDL_SCANCODE_C), {SDL_SCANCODE_X, -1, Key::ctrl}}, Hold::nothing,
         [](Workspace& w, double way) { way > 0 ? copy_selection(w) : cut_selection(w); }},
        simple<paste>("Paste", "Paste", {ctrl(SDL_SCANCODE_V)}),
        simple<delete_keys_or_selection>("Delete", "Delete", {{SDL_SCANCODE_DELETE}}),
        simple<undo>("Undo", "Undo", {ctrl(SDL_SCANCODE_Z)}, Hold::repeats),
        simple<redo>("Redo", "Redo", {ctrl(SDL_SCANCODE_Y), ctrl(SDL_SCANCODE_Z, Key::shift)}, Hold::repeats),
    };
}

std::vector<Command> lighting_commands() {
    return {
        {"Light up", "Move the light up, down", either_way(SDL_SCANCODE_I, SDL_SCANCODE_K), Hold::steps,
         [](Workspace& w, double taps) { move_light(w, {0, taps, 0}); }},
        {"Light left", "Move the light left, right", either_way(SDL_SCANCODE_J, SDL_SCANCODE_L), Hold::steps,
         [](Workspace& w, double taps) { move_light(w, {-taps, 0, 0}); }},
        {"Light nearer", "Move the light nearer, away", either_way(SDL_SCANCODE_O, SDL_SCANCODE_P), Hold::steps,
         [](Workspace& w, double taps) { move_light(w, {0, 0, -taps}); }},
    };
}

std::vector<Command> animating_commands() {
    return {
        simple<toggle_timeline>("Timeline", "Show or hide the timeline", {ctrl(SDL_SCANCODE_T)}),
        simple<toggle_playing>("Play", "Play or pause", {{SDL_SCANCODE_SPACE, 1, Key::shift}}),
        {"Rewind", "Back to time 0", {ctrl(SDL_SCANCODE_HOME)}, Hold::nothing,
         [](Workspace& w, double) { go_to_time(w, 0); }},
        {"Next frame", "Next, previous frame", either_way(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT, Key::ctrl),
         Hold::repeats, step_frames},
        {"Next key", "Next, previous key", either_way(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, Key::ctrl), Hold::repeats,
         [](Workspace& w, double way) { go_to_next_key(w, way < 0); }},
        simple<key_selection_or_view>("Key", "Key the selection, or else the view",
                                      {{SDL_SCANCODE_T, 1, Key::shift}, {SDL_SCANCODE_INSERT}}),
        simple<delete_keys>("Delete key", "Delete its key at this time", {{SDL_SCANCODE_DELETE, 1, Key::shift}}),
        simple<ask_for_film>("Film", "Export the film", {ctrl(SDL_SCANCODE_P, Key::shift)}),
        simple<ask_for_turntable>("Turntable", "Export a turntable", {ctrl(SDL_SCANCODE_T, Key::shift)}),
    };
}

std::vector<Command> file_commands() {
    return {
        {"Save", "Save", {ctrl(SDL_SCANCODE_S)}, Hold::nothing, [](Workspace& w, double) { save(w); }},
        {"Save as", "Save as", {ctrl(SDL_SCANCODE_S, Key::shift)}, Hold::nothing,
         [](Workspace& w, double) { save_as(w); }},
        simple<new_scene>("New", "Start a new scene", {ctrl(SDL_SCANCODE_N)}),
        simple<ask_to_open>("Open", "Open a scene or a model", {ctrl(SDL_SCANCODE_O)}),
        gesture("Drop a file", "Open a scene; add a model, texture or sky"),
        {"Browse", "Previous, next scene in the folder", either_way(SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET),
         Hold::nothing, [](Workspace& w, double way) { open_neighbour(w, way > 0); }},
        simple<ask_for_photo>("Photo", "Photo: choose its size, samples and file", {ctrl(SDL_SCANCODE_P)}),
        simple<take_screenshot>("Screenshot", "Screenshot, fully refined", {{SDL_SCANCODE_RETURN}}),
        simple<close_or_quit>("Close", "Close or cancel something, else quit", {{SDL_SCANCODE_ESCAPE}}),
        simple<discard_or_quit>("Quit", "Quit; again to discard edits", {ctrl(SDL_SCANCODE_Q)}),
    };
}
// clang-format on

}  // namespace

std::span<const CommandGroup> command_groups() {
    static const std::vector<CommandGroup> groups{
        {"Flying", flying_commands()},       {"Display", display_commands()},     {"Inspecting", inspecting_commands()},
        {"Lighting", lighting_commands()},   {"Arranging", arranging_commands()}, {"Building", building_commands()},
        {"Animating", animating_commands()}, {"Files", file_commands()}};
    return groups;
}

}  // namespace minirt
