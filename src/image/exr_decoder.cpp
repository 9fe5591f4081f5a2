#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <vector>

#include "image/codecs.hpp"
#include "image/exr_threads.hpp"
#include "image/linear.hpp"

namespace minirt {
namespace {

class ExrStream : public Imf::IStream {
  public:
    explicit ExrStream(std::istream& in) : Imf::IStream("image"), in_(in) {}

    bool read(char* out, int size) override {
        if (!in_.read(out, size)) throw Iex::InputExc("it ends early");
        return true;
    }
    std::uint64_t tellg() override { return in_.tellg(); }
    void seekg(std::uint64_t position) override { in_.seekg(static_cast<std::streamoff>(position)); }
    void clear() override { in_.clear(); }

  private:
    std::istream& in_;
};

/// The first part's header, read by itself so that the size is checked before the library allocates for it.
Imf::Header read_header(ExrStream& stream) {
    std::array<int, 2> magic_and_version{};
    stream.read(reinterpret_cast<char*>(magic_and_version.data()), sizeof magic_and_version);
    Imf::Header header;
    header.readFrom(stream, magic_and_version[1]);
    stream.seekg(0);
    if (header.hasType() && Imf::isDeepData(header.type())) throw std::runtime_error("it is a deep image");
    if (header.hasTileDescription()) require_image_size(header.tileDescription().xSize, header.tileDescription().ySize);
    return header;
}

/// What comes before R, G and B in the picture's channels. In a file of layers, the picture is Blender's "Combined",
/// or else the first.
std::optional<std::string> colour_layer(const Imf::ChannelList& channels) {
    if (channels.findChannel("R") != nullptr) return "";
    if (channels.findChannel("Y") != nullptr) return std::nullopt;
    std::optional<std::string> first;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string name = channel.name();
        if (name.ends_with(".Combined.R")) return name.substr(0, name.size() - 1);
        if (name.ends_with(".R") && !first) first = name.substr(0, name.size() - 1);
    }
    if (!first) throw std::runtime_error("it is an EXR file with neither R, G and B nor Y");
    return first;
}

void read_rgb(ExrStream& stream, const std::string& layer, TextureImage& image, Channel& alpha) {
    Imf::InputFile file(stream, start_exr_threads());
    const Imath::Box2i window = file.header().dataWindow();
    Imf::FrameBuffer buffer;
    for (int n = 0; n < 3; ++n) {
        buffer.insert(layer + "RGB"[n], Imf::Slice::Make(Imf::FLOAT, &image.linear[n], window, 3 * sizeof(float)));
    }
    if (file.header().channels().findChannel(layer + 'A') != nullptr) {
        alpha.resize(image.texels.size());
        buffer.insert(layer + 'A', Imf::Slice::Make(Imf::FLOAT, alpha.data(), window));
    }
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
}

/// Grey, or luminance with chroma. The library converts those only to 16-bit floats.
void read_luminance(ExrStream& stream, TextureImage& image, Channel& alpha) {
    Imf::RgbaInputFile file(stream, start_exr_threads());
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> row(image.width);
    file.setFrameBuffer(Imf::ComputeBasePointer(row.data(), {window.min.x, 0}, 0), 1, 0);
    alpha.resize(image.texels.size());
    for (int y = 0; y < image.height; ++y) {
        file.readPixels(window.min.y + y);
        for (std::size_t index = image.index(0, y); const Imf::Rgba& pixel : row) {
            std::ranges::copy(std::array<float, 3>{pixel.r, pixel.g, pixel.b}, &image.linear[3 * index]);
            alpha[index++] = pixel.a;
        }
    }
}

}  // namespace

TextureImage decode_exr(std::istream& in) try {
    ExrStream stream(in);
    const Imf::Header header = read_header(stream);
    const Imath::Box2i& window = header.dataWindow();
    TextureImage image =
        linear_texture(std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1);
    Channel alpha;
    if (const std::optional<std::string> layer = colour_layer(header.channels())) {
        read_rgb(stream, *layer, image, alpha);
    } else {
        read_luminance(stream, image, alpha);
    }
    derive_texels(image, alpha);
    return image;
} catch (const Iex::BaseExc& error) {
    reject_damaged(error.what());
} catch (const std::length_error&) {
    reject_damaged("a length in its header is impossible");
}

}  // namespace minirt
