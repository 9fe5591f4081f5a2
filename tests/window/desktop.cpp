#include "window/desktop.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace minirt::testing {

struct Desktop::Connection {
    Display* display;

    ::Window root() const { return DefaultRootWindow(display); }
    long atom(const char* name) const { return static_cast<long>(XInternAtom(display, name, False)); }

    void send(::Window to, const char* type, std::initializer_list<long> data) const {
        XEvent event{
            .xclient = {
                .type = ClientMessage, .window = to, .message_type = static_cast<Atom>(atom(type)), .format = 32}};
        std::ranges::copy(data, event.xclient.data.l);
        XSendEvent(display, to, False, 0, &event);
        XSync(display, False);
    }

    /// Waits for a message of this type, dropping whatever else comes.
    bool receive(const char* type, const std::function<void(const XEvent&)>& other = {}) const {
        return eventually([&] {
            for (XEvent event; XPending(display) > 0;) {
                XNextEvent(display, &event);
                if (event.type == ClientMessage && static_cast<long>(event.xclient.message_type) == atom(type))
                    return true;
                if (other) other(event);
            }
            return false;
        });
    }
};

Desktop::Desktop(const std::string& options)
    : server_(fmt::format("Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset {} >number 2>log", options),
              folder_.path()) {
    eventually([&] { return contents_of(folder_ / "number").ends_with('\n') || !server_.is_running(); });
    if (!server_.is_running())
        throw std::runtime_error(fmt::format("cannot start Xvfb: {}", contents_of(folder_ / "log")));
    name_ = fmt::format(":{}", std::stoi(contents_of(folder_ / "number")));
    x_ = std::make_unique<Connection>(Connection{XOpenDisplay(name_.c_str())});
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });  // A window may close at any moment.
    XSelectInput(x_->display, x_->root(), SubstructureNotifyMask);
}

Desktop::~Desktop() { XCloseDisplay(x_->display); }

void Desktop::set_resources(const std::string& lines) const {
    XChangeProperty(x_->display, x_->root(), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(lines.data()), static_cast<int>(lines.size()));
    XSync(x_->display, False);
}

void Desktop::set_keyboard_layout(const std::string& layout) const {
    folder_.write("keymap", fmt::format(R"(xkb_keymap {{
        xkb_keycodes {{ include "evdev" }}; xkb_types {{ include "complete" }}; xkb_compat {{ include "complete" }};
        xkb_symbols {{ include "pc+{}" }}; }};)",
                                        layout));
    if (Process(fmt::format("xkbcomp -w 0 keymap {}", name_), folder_.path()).wait() != 0)
        throw std::runtime_error("xkbcomp failed");
}

unsigned long Desktop::window() const {
    ::Window ignored = 0;
    ::Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(x_->display, x_->root(), &ignored, &ignored, &children, &count);
    const ::Window* found = std::find_if(children, children + count, [&](::Window child) {
        XWindowAttributes attributes{};
        return XGetWindowAttributes(x_->display, child, &attributes) != 0 && attributes.map_state == IsViewable;
    });
    const ::Window window = found != children + count ? *found : 0;
    XFree(children);
    return window;
}

std::vector<int> Desktop::held_keys() const {
    std::array<char, 32> bits{};
    XQueryKeymap(x_->display, bits.data());
    std::vector<int> codes;
    for (int code = 0; code < 256; ++code) {
        if ((bits.at(code / 8) >> code % 8 & 1) != 0) codes.push_back(code);
    }
    return codes;
}

std::string Desktop::title() const {
    XTextProperty text{};
    if (XGetTextProperty(x_->display, window(), &text, static_cast<Atom>(x_->atom("_NET_WM_NAME"))) == 0) return {};
    std::string title(reinterpret_cast<const char*>(text.value), text.nitems);
    XFree(text.value);
    return title;
}

Framebuffer Desktop::picture() const {
    XWindowAttributes shape{};
    XGetWindowAttributes(x_->display, window(), &shape);
    XImage* image = XGetImage(x_->display, window(), 0, 0, shape.width, shape.height, 0xFFFFFF, ZPixmap);
    if (image == nullptr) return {};
    Framebuffer picture(shape.width, shape.height);
    std::memcpy(picture.pixels.data(), image->data, picture.pixels.size() * sizeof(Pixel));
    XDestroyImage(image);
    return picture;
}

bool Desktop::ping() const {
    x_->send(window(), "WM_PROTOCOLS", {x_->atom("_NET_WM_PING"), CurrentTime, static_cast<long>(window())});
    return x_->receive("WM_PROTOCOLS");
}

void Desktop::close() const { x_->send(window(), "WM_PROTOCOLS", {x_->atom("WM_DELETE_WINDOW"), CurrentTime}); }

// The protocol is XDND, version 5.
bool Desktop::drop(const std::vector<std::filesystem::path>& files) const {
    Display* display = x_->display;
    const ::Window source = XCreateSimpleWindow(display, x_->root(), 0, 0, 1, 1, 0, 0, 0);
    const auto from = static_cast<long>(source);
    XSetSelectionOwner(display, static_cast<Atom>(x_->atom("XdndSelection")), source, CurrentTime);
    x_->send(window(), "XdndEnter", {from, 5L << 24, x_->atom("text/uri-list")});
    x_->send(window(), "XdndPosition", {from, 0, 0, CurrentTime, x_->atom("XdndActionCopy")});
    x_->send(window(), "XdndDrop", {from, 0, CurrentTime});
    std::string list;
    for (const std::filesystem::path& file : files) list += fmt::format("file://{}\r\n", file.string());
    const bool taken = x_->receive("XdndFinished", [&](const XEvent& event) {
        if (event.type != SelectionRequest) return;
        const XSelectionRequestEvent& asked = event.xselectionrequest;
        XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
        XEvent reply{.xselection = {SelectionNotify, 0, True, display, asked.requestor, asked.selection, asked.target,
                                    asked.property, asked.time}};
        XSendEvent(display, asked.requestor, False, 0, &reply);
    });
    XDestroyWindow(display, source);
    return taken;
}

void Desktop::disconnect_program() const {
    XKillClient(x_->display, window());
    XSync(x_->display, False);
}

}  // namespace minirt::testing
