#include "app/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <span>

#include "app/console.hpp"
#include "app/film.hpp"
#include "app/option_values.hpp"
#include "built_in.hpp"
#include "minirt/app/mode_names.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/instruction_set.hpp"
#include "minirt/render/post.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {
namespace {

template <class Number>
CLI::Option* add_number(CLI::App& app, const char* name, Number& target, int least, int most, const char* help) {
    const auto set = [=, &target](const std::string& text) { target = whole_number(name, text, least, most); };
    return app.add_option_function<std::string>(name, set, help)->type_name("N");
}

/// `names` are in the order of the enumeration.
template <class Enum, class Target>
CLI::Option* add_choice(CLI::App& app, const char* name, Target& target, std::span<const std::string_view> names,
                        const char* help) {
    const auto set = [=, &target](const std::string& text) {
        const auto found = std::ranges::find(names, text);
        if (found == names.end()) {
            throw UsageError(fmt::format("{} must be one of {}; found \"{}\"", name, fmt::join(names, ", "), text));
        }
        target = static_cast<Enum>(found - names.begin());
    };
    return app.add_option_function<std::string>(name, set, help)->type_name("M");
}

void add_view_options(CLI::App& app, ViewOptions& view) {
    static constexpr std::array<std::string_view, 2> off_or_on{"off", "on"};
    add_choice<DisplayMode>(app, "--mode", view.mode, display_mode_names,
                            "trace (default), path, flat, march, steps, normal, depth, id, shadow or cost");
    add_number(app, "--samples", view.samples, 1, limits::samples, "Rays a pixel (default 16; for path, 64)");
    add_number(app, "--depth", view.depth, 0, limits::depth, "Bounces (default 32; for path, 12)");
    app.add_option_function<std::string>(
           "--exposure", [&](const std::string& text) { view.exposure = exposure_from(text); },
           "For path: each stop doubles the light (default: automatic)")
        ->type_name("STOPS");
    add_choice<bool>(app, "--denoise", view.denoises, off_or_on, "For path (default on; for .exr and .pfm, off)")
        ->type_name("on|off");
    app.add_flag("--transparent", view.is_transparent, "Give a .png, .exr, .webm or .webp alpha in place of the sky");
    add_choice<LightMode>(app, "--lights", view.lights, light_mode_names, "all (default), ambient or objects");
}

void add_picture_options(CLI::App& app, WindowOptions& picture) {
    app.add_option_function<std::string>(
           "--size", [&](const std::string& text) { picture.size = size_from(text); },
           "Pixels (default: the scene's R, else 1280x720)")
        ->type_name("WxH");
    add_view_options(app, picture.view);
    add_number(app, "--camera", picture.camera, 1, 1'000'000'000, "Which camera, from 1");
    app.add_flag_callback(
        "--strict", [&] { picture.strictness = Strictness::strict; }, "Treat warnings as errors");
    app.add_flag_callback(
        "--lenient", [&] { picture.strictness = Strictness::lenient; }, "Open a scene in spite of bad lines");
}

void add_job_options(CLI::App& app, Options& options) {
    app.add_option("scene", options.scenes, "An .rt file or a model; - is standard input (default: a demo)")
        ->type_name("");
    app.add_option_function<std::string>(
           "-o,--output", [&](const std::string& name) { options.output = output_from(name); },
           fmt::format("Write a {}; - is PPM on standard output\nA film: {}, or numbered, as frame-%04d.png",
                       output_extensions, video_extensions))
        ->type_name("FILE");
    app.add_flag("--save")->description("Write SCENE.bmp in the working folder");
    app.add_flag("--check", options.check, "Print the problems of one or more scenes");
    add_number(app, "--bench", options.bench_frames, 1, 1'000'000, "Time N frames and print JSON");
    app.add_flag("--desktop", options.picture.shows_errors, "Show a scene's errors in the window, and do not exit");
    app.add_flag("--stats", options.picture.stats, "Print JSON about the window's frames when it closes");
    add_number(app, "--threads", options.threads, 1, 256, "Threads (default: all)");
    const auto set_device = [&](const std::string& text) {
        options.lists_devices = text == "list";
        if (!options.lists_devices) options.picture.view.device = device_from(text);
    };
    app.add_option_function<std::string>("--device", set_device, "cpu (default), gpu or gpu:N; list names them")
        ->type_name("D");
    const auto sets = fmt::format("One of {{{}}} (default: the first)", fmt::join(instruction_sets(), ","));
    app.add_option("--simd", options.instruction_set, sets)
        ->check(CLI::IsMember(instruction_sets()).description(""))
        ->type_name("NAME");
}

void add_film_options(CLI::App& app, Options& options) {
    const auto add = [&](const char* name, auto& target, double least, double most, const char* what,
                         const char* help) {
        const auto set = [=, &target](const std::string& text) {
            target = decimal_number(name, text, least, most, what);
        };
        return app.add_option_function<std::string>(name, set, help);
    };
    add("--turntable", options.turntable, 0.001, 1e6, "a number of seconds from 0.001 to 1000000",
        "Circle the camera once in S seconds")
        ->type_name("S");
    add("--time", options.picture.time, 0, limits::magnitude, "a number of seconds, 0 or more",
        "Draw the moment T seconds in (default 0)")
        ->type_name("T");
    add("--fps", options.picture.fps, 0.01, 1000, "a number from 0.01 to 1000", "Frames a second (default 30)")
        ->type_name("N");
    app.add_option_function<std::string>(
           "--frames", [&](const std::string& text) { options.frames = frames_from(text); },
           "Write only these frames, counted from 0")
        ->type_name("A-B");
    app.add_flag("--resume", options.resumes, "Skip numbered images that exist");
}

void add_debugging_options(CLI::App& app, Options& options) {
    app.add_option_function<std::string>(
           "--probe", [&](const std::string& text) { options.probe = pixel_from(text); },
           "Print how one pixel gets its colour; 0,0 is top left")
        ->type_name("X,Y");
    app.add_flag("--json", options.json, "Print the probe as JSON");
    app.add_option("--compare", options.picture.compared, "Say how and why your program's picture differs")
        ->type_name("FILE");
    app.add_flag("--window", options.wants_window, "Open the comparison in the window");
    const auto set_edition = [&](const std::string& edition) {
        if (edition != "old" && edition != "new")
            throw UsageError(fmt::format("--subject must be old or new; found \"{}\"", edition));
        options.subject = edition == "old" ? SubjectEdition::old : SubjectEdition::current;
    };
    app.add_flag("--subject{new}")
        ->description("With --check: allow only what 42's subject does. --subject=old for its old edition")
        ->disable_flag_override(false)
        ->each(set_edition);
}

void reject_conflicts(const CLI::App& app, const Options& options) {
    const auto exclude = [&](const char* first, std::initializer_list<const char*> others) {
        for (const char* second : others) {
            if (app.count(first) == 0 || app.count(second) == 0) continue;
            throw UsageError(fmt::format("{} cannot be used with {}", first, second));
        }
    };
    exclude("--strict", {"--lenient"});
    exclude("--save", {"--output"});
    exclude("--check", {"--output", "--save", "--bench"});
    exclude("--stats", {"--output", "--save", "--bench", "--check"});
    exclude("--desktop", {"--output", "--save", "--bench", "--check"});
    exclude("--probe", {"--output", "--save", "--bench", "--check", "--stats", "--desktop"});
    if (options.json && !options.probe) throw UsageError("--json needs --probe");
    exclude("--compare", {"--probe", "--save", "--bench", "--check", "--size", "--transparent"});
    exclude("--window", {"--output"});
    exclude("--time", {"--frames", "--check"});
    exclude("--subject", {"--strict", "--lenient"});
    const bool compares = app.count("--compare") > 0;
    if (options.wants_window && !compares) throw UsageError("--window needs --compare");
    if (options.subject && !options.check) throw UsageError("--subject needs --check");
    if (compares && options.picture.compared.empty()) throw UsageError("--compare needs a file's name");
    if (compares && holds_floats(image_format_of(options.output).value_or(ImageFormat::ppm)))
        throw UsageError("--compare writes no .exr or .pfm");
    if ((options.probe || compares) && options.picture.view.mode.value_or(DisplayMode::trace) != DisplayMode::trace)
        throw UsageError(fmt::format("{} is only for --mode trace", compares ? "--compare" : "--probe"));
    if ((options.probe || (compares && !options.wants_window)) && options.picture.view.device.is_gpu)
        throw UsageError(fmt::format("{} is only for --device cpu", compares ? "--compare" : "--probe"));
    if (options.check && options.scenes.empty()) throw UsageError("--check needs at least one scene");
    if (!options.check && options.scenes.size() > 1) throw UsageError("only --check takes more than one scene");
}

std::filesystem::path saved_image_name(const Options& options) {
    if (options.scenes.empty()) return "demo.bmp";
    if (options.scenes[0] == "-") return "scene.bmp";
    return std::filesystem::path(options.scenes[0]).stem() += ".bmp";
}

/// What follows from the output's name.
void apply_format(Options& options) {
    ViewOptions& view = options.picture.view;
    options.format = image_format_of(options.output).value_or(ImageFormat::ppm);
    if (holds_floats(options.format) && !view.denoises) view.denoises = false;
    if (view.is_transparent && !name_holds_alpha(options.output)) {
        throw UsageError("--transparent needs an output that has alpha: -o NAME.png, .exr, .webm or .webp");
    }
}

std::string version_text() {
    return fmt::format("minirt {}\nDenoiser: {}", version,
                       has_open_image_denoise() ? "Open Image Denoise" : "built-in filter (no Open Image Denoise)");
}

}  // namespace

std::optional<Options> parse_command_line(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Fly through a ray-traced .rt scene and edit it, or write its picture to a file.", "minirt");
    app.option_defaults()->disable_flag_override();  // Or --save=false would save.
    app.set_version_flag("--version", version_text);
    app.footer("Options override a scene's render line. In the window, M lists the keys.");
    app.get_formatter()->column_width(24);
    add_job_options(app, options);
    add_film_options(app, options);
    add_debugging_options(app, options);
    add_picture_options(app, options.picture);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        app.exit(request, answer);
        print_result(answer.str());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    reject_conflicts(app, options);
    if (app.count("--camera") > 0) --options.picture.camera;
    options.writes_film = is_video_name(options.output) || is_numbered_name(options.output);
    if (app.count("--save") > 0) options.output = saved_image_name(options);
    if (options.bench_frames > 0 && app.count("--samples") == 0) options.picture.view.samples = 1;
    apply_format(options);
    check_film_options(options);
    return options;
}

}  // namespace minirt
