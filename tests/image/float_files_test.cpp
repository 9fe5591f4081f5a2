// HDR and EXR in; EXR, PFM and PNG with alpha out. OpenEXR's own interfaces make and check the EXR files.

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>

#include <cstring>
#include <limits>
#include <map>

#include "image/decoding.hpp"
#include "support/catch.hpp"

using namespace minirt;
using namespace minirt::testing;
using namespace std::string_literals;

namespace {

using Floats = decltype(TextureImage::linear);
using Texels = decltype(TextureImage::texels);
using ExrChannels = std::map<std::string, std::vector<float>>;

std::string hdr(const std::string& size, const std::string& pixels) {
    return "#?RADIANCE\n# comment\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n" + pixels;
}

/// One row, which does not start at the origin.
std::string exr_of(const ExrChannels& channels) {
    const Imath::Box2i window({-5, 7}, {static_cast<int>(channels.begin()->second.size()) - 6, 7});
    Imf::Header header(window, window);
    Imf::FrameBuffer buffer;
    for (const auto& [name, values] : channels) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), window));
    }
    const TemporaryFolder folder;
    {
        Imf::OutputFile file((folder / "a").c_str(), header);
        file.setFrameBuffer(buffer);
        file.writePixels(1);
    }
    return contents_of(folder / "a");
}

ExrChannels channels_of(const std::string& bytes) {
    const TemporaryFolder folder;
    Imf::InputFile file(folder.write("a", bytes).c_str());
    const Imath::Box2i window = file.header().dataWindow();
    ExrChannels channels;
    Imf::FrameBuffer buffer;
    for (auto channel = file.header().channels().begin(); channel != file.header().channels().end(); ++channel) {
        std::vector<float>& values = channels[channel.name()];
        values.resize(std::size_t(window.max.x + 1) * (window.max.y + 1));
        buffer.insert(channel.name(), Imf::Slice::Make(Imf::FLOAT, values.data(), window));
    }
    file.setFrameBuffer(buffer);
    file.readPixels(0, window.max.y);
    return channels;
}

}  // namespace

TEST_CASE("an HDR file's rows may be plain or in runs, and from the top or the bottom") {
    const std::string plain = "\x80\x40\0\x81"s + "\x80\x10\x01\x85";
    const TextureImage image = texture_of(hdr("-Y 2 +X 1", plain));
    CHECK(image.linear == Floats{1, 0.5, 0, 16, 2, 0.125});
    CHECK(image.texels == Texels{0xFFFFBC00, 0xFFFFFF63});
    CHECK(texture_of(hdr("+Y 2 +X 1", plain)).linear == Floats{16, 2, 0.125, 1, 0.5, 0});

    const std::string runs = "\2\2\0\x08"s + "\x88\x80" + "\x86\x40\2\x20\x10" + "\x88\0"s + "\x87\x81\1\0"s;
    const Floats row = texture_of(hdr("-Y 1 +X 8", runs)).linear;
    CHECK(Floats(row.begin() + 15, row.end()) == Floats{1, 0.5, 0, 1, 0.25, 0, 0, 0, 0});
    for (std::size_t size = 0; size < runs.size(); ++size) {
        CHECK(refusal_of(hdr("-Y 1 +X 8", runs.substr(0, size))) == "it is damaged (it ends early)");
    }
    CHECK(refusal_of(hdr("-Y 1 +X 8", "\2\2\0\x08\x89\x80"s)) == "it is damaged (a run does not fit its row)");
    CHECK(refusal_of(hdr("+X 1 -Y 2", plain)) == "it is stored turned or mirrored");
    CHECK(refusal_of(hdr("-Y 1 +X 16385", "")) == "it is 16385x1 pixels, and the limit is 16384 a side");
}

TEST_CASE("an EXR file keeps its range, and loses what is no radiance") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const TextureImage image =
        texture_of(exr_of({{"R", {3e5F, -1}}, {"G", {0.5, std::nanf("")}}, {"B", {-infinity, infinity}}}));
    CHECK(image.linear == Floats{3e5F, 0.5, 0, 0, 0, 65504});
    CHECK(image.texels == Texels{0xFFFFBC00, 0xFF0000FF});
    CHECK(!image.has_transparency);
}

TEST_CASE("an EXR file may be grey, in layers or tiles, and have alpha") {
    CHECK(texture_of(exr_of({{"Y", {2, 3}}})).linear == Floats{2, 2, 2, 3, 3, 3});
    CHECK(texture_of(exr_of({{"V.AO.R", {9}}, {"V.Combined.R", {1}}, {"V.Combined.B", {2}}})).linear ==
          Floats{1, 0, 2});
    CHECK(texture_of(exr_of({{"R", {0.25}}, {"G", {0.5}}, {"B", {0}}, {"A", {0.5}}})).texels == Texels{0x80BCFF00});
    CHECK(refusal_of(exr_of({{"Z", {1}}})) == "it is an EXR file with neither R, G and B nor Y");

    const TemporaryFolder folder;
    const std::vector<Imf::Rgba> pixels{{1, 2, 3}, {4, 5, 6}};
    {
        Imf::TiledRgbaOutputFile file((folder / "a").c_str(), 1, 2, 16, 16, Imf::ONE_LEVEL);
        file.setFrameBuffer(pixels.data(), 1, 1);
        file.writeTile(0, 0);
    }
    CHECK(read_texture(folder / "a").linear == Floats{1, 2, 3, 4, 5, 6});
}

TEST_CASE("an EXR file may hold luminance and chroma") {
    const TemporaryFolder folder;
    const std::vector<Imf::Rgba> pixels(16, {4, 2, 1});
    {
        Imf::RgbaOutputFile file((folder / "a").c_str(), 4, 4, Imf::WRITE_YC);
        file.setFrameBuffer(pixels.data(), 1, 4);
        file.writePixels(4);
    }
    const Floats linear = read_texture(folder / "a").linear;
    REQUIRE(linear.size() == 48);
    for (std::size_t i = 0; i < linear.size(); ++i) CHECK(linear[i] == Approx(4 >> (i % 3)).epsilon(0.05));
}

TEST_CASE("EXR and PFM hold the floats that they were given") {
    FloatImage image{.width = 1, .height = 2};
    image.colour.channel = {{{1, 2}, {3, 4}, {5, 1e6}}};
    const std::array<float, 6> bottom_up{2, 4, 1e6, 1, 3, 5};
    CHECK(encode_image(image, ImageFormat::pfm) ==
          "PF\n1 2\n-1.0\n" + std::string(reinterpret_cast<const char*>(bottom_up.data()), sizeof bottom_up));
    ExrChannels expected{{"R", {1, 2}}, {"G", {3, 4}}, {"B", {5, 1e6}}};
    CHECK(channels_of(encode_image(image, ImageFormat::exr)) == expected);

    image.alpha = {0, 1};
    image.depth = {7, 8};
    image.albedo.channel = {{{0.1, 0}, {0.2, 0}, {0.3, 0}}};
    image.normal.channel = {{{0, -1}, {1, 0}, {0, 0}}};
    expected.insert(
        {{"A", {0, 1}}, {"Z", {7, 8}}, {"albedo.R", {0.1, 0}}, {"albedo.G", {0.2, 0}}, {"albedo.B", {0.3, 0}}});
    expected.insert({{"normal.X", {0, -1}}, {"normal.Y", {1, 0}}, {"normal.Z", {0, 0}}});
    CHECK(channels_of(encode_image(image, ImageFormat::exr)) == expected);
}

TEST_CASE("alpha is straight in PNG, and multiplies the linear colour in EXR") {
    Framebuffer image(1, 3);
    image.pixels = {0x33FF8000, 0xFF010203, 0};
    image.has_alpha = true;
    CHECK(texture_of(encode_image(image, ImageFormat::png)).texels == Texels{0x33FF8000, 0xFF010203, 0});
    ExrChannels channels = channels_of(encode_image(image, ImageFormat::exr));
    CHECK(channels["A"][0] == Approx(0.2));
    CHECK(channels["R"][0] == Approx(0.2));
    CHECK(channels["G"][0] == Approx(0.2 * 0.21586));
}
