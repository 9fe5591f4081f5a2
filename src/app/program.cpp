#include "minirt/app/program.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <csignal>
#include <cstdlib>
#include <exception>

#include "app/debugging.hpp"
#include "app/film.hpp"
#include "app/headless.hpp"
#include "app/options.hpp"
#include "app/stopwatch.hpp"
#include "built_in.hpp"
#include "minirt/format/message.hpp"
#include "minirt/image/atomic_file.hpp"
#include "minirt/render/comparison.hpp"
#include "minirt/render/instruction_set.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

constexpr int exit_bad_usage = 2;

int check_scenes(const Options& options) {
    int status = EXIT_SUCCESS;
    for (const std::string& scene : options.scenes) {
        const Report report = options.subject ? check_subject(scene, *options.subject)
                                              : load_scene(scene, {options.picture.strictness}).report;
        print_message(to_text(report));
        if (report.errors > 0) status = EXIT_FAILURE;
    }
    return status;
}

void check_camera(const Loaded& loaded, std::size_t index) {
    const std::size_t count = camera_count(loaded.scene);
    if (index == 0 || index < count) return;
    throw UsageError(fmt::format("there is no camera {}: {} has {}", index + 1, loaded.report.name, count));
}

/// Prints its problems.
Loaded read_scene(const Options& options, const LoadOptions& how) {
    Loaded loaded = options.scenes.empty() ? parse_scene(demo_scene, "demo") : load_scene(options.scenes[0], how);
    if (!how.stop.stop_requested()) print_message(to_text(loaded.report));
    if (loaded.ok()) check_camera(loaded, options.picture.camera);
    return loaded;
}

int show_in_window(const Options& options) {
    const auto read = [&options](const LoadOptions& how) {
        Loaded loaded = read_scene(options, how);
        if (!loaded.ok()) print_message(recovery_hint(options.scenes.at(0)));
        return loaded;
    };
    WindowOptions window = options.picture;
    if (!window.compared.empty()) {
        const Framebuffer compared = read_compared_picture(window.compared);
        window.size = Resolution{compared.width, compared.height};
    }
    return run_window({options.scenes.empty() ? "" : options.scenes[0], read}, window);
}

int show_scene(const Options& options) {
    const bool compares = !options.picture.compared.empty() && !options.wants_window;
    if (options.bench_frames == 0 && options.output.empty() && !options.probe && !compares)
        return show_in_window(options);
    // So that a mistyped name or a missing GPU is found before a long load or render, not after it.
    if (const Device& device = options.picture.view.device; device.is_gpu) gpu_index_of(device);
    if (options.writes_film) require_film_writable(options.output);
    if (!options.output.empty() && options.output != "-") require_writable(options.output);
    const Stopwatch watch;
    Loaded loaded = read_scene(options, {options.picture.strictness});
    const double load_ms = watch.milliseconds();
    if (!loaded.ok()) return EXIT_FAILURE;
    if (!options.output.empty()) {
        loaded.document.require_not_input(loaded.scene, options.output == "-" ? "/dev/stdout" : options.output);
    }
    if (options.writes_film) return run_film(std::move(loaded), options);
    freeze_at_time(loaded, options);
    if (options.probe) return run_probe(loaded, options, *options.probe);
    if (compares) return run_compare(loaded, options);
    // From here the text only gives warnings their lines, which is not worth much memory.
    constexpr std::size_t longest_kept_text = std::size_t{16} << 20U;
    if (loaded.document.original().size() > longest_kept_text) loaded.document = {};
    if (options.bench_frames > 0) {
        run_bench(loaded.scene, options, load_ms);
    } else {
        run_render(loaded, options);
    }
    return EXIT_SUCCESS;
}

int list_devices() {
    print_result(fmt::format("cpu    {}, {} threads\n", current_instruction_set(), tbb::info::default_concurrency()));
    try {
        for (int index = 0; const GpuInfo& gpu : list_gpus()) {
            const std::string remark = !gpu.problem.empty() ? "; cannot be used: " + gpu.problem : "";
            print_result(fmt::format("gpu:{}  {}, {}{}\n", index++, gpu.name, gpu.kind, remark));
        }
    } catch (const GpuError& error) {
        print_message(fmt::format("Warning: {}\n", error.what()));
    }
    return EXIT_SUCCESS;
}

int run_job(const Options& options) {
    if (options.lists_devices) return list_devices();
    if (!options.instruction_set.empty()) use_instruction_set(options.instruction_set);
    const int threads = options.threads > 0 ? options.threads : tbb::info::default_concurrency();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute(
        [&] { return options.check ? check_scenes(options) : show_scene(options); });
}

/// Prints the exception in flight, without allocating, and returns the exit status that it calls for.
int report_exception() noexcept {
    const auto report = [](std::string_view what, std::string_view end) {
        for (const std::string_view part : {std::string_view("Error: "), what, end}) print_message(part);
    };
    try {
        throw;
    } catch (const UsageError& error) {
        report(error.what(), "\nTry minirt --help.\n");
        return exit_bad_usage;
    } catch (const std::bad_alloc&) {
        report("out of memory", "\n");
    } catch (const std::exception& error) {
        report(error.what(), "\n");
    }
    return EXIT_FAILURE;
}

/// Memory can also run out on a thread that has no handler, such as one of TBB's as it starts the next.
[[noreturn]] void report_and_exit() {
    if (!std::current_exception()) std::abort();
    std::_Exit(report_exception());
}

}  // namespace

int run_program(int argc, const char* const* argv) {
    // A closed pipe or a file-size limit then fails the write, which is reported, and does not kill the program.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::set_terminate(report_and_exit);
    try {
        const std::optional<Options> options = parse_command_line(argc, argv);
        return options ? run_job(*options) : EXIT_SUCCESS;
    } catch (const std::exception&) {
        return report_exception();
    }
}

}  // namespace minirt
