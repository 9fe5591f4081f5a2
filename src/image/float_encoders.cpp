// OpenEXR, and Debevec's portable float map.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

#include "image/codecs.hpp"
#include "image/exr_threads.hpp"

namespace minirt {

std::string encode_exr(const FloatImage& image) {
    Imf::Header header(image.width, image.height);
    Imf::FrameBuffer buffer;
    const auto add = [&](const std::string& name, const Channel& values) {
        if (values.empty()) return;
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
    };
    for (int n = 0; n < 3; ++n) {
        add({"RGB"[n]}, image.colour.channel[n]);
        add(fmt::format("albedo.{}", "RGB"[n]), image.albedo.channel[n]);
        add(fmt::format("normal.{}", "XYZ"[n]), image.normal.channel[n]);
    }
    add("A", image.alpha);
    add("Z", image.depth);

    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header, start_exr_threads());  // Its destructor completes the stream.
        file.setFrameBuffer(buffer);
        file.writePixels(image.height);
    }
    return stream.str();
}

std::string encode_pfm(const FloatImage& image) {
    // The negative scale says that the floats are little-endian. Rows go from the bottom up.
    std::string pfm = fmt::format("PF\n{} {}\n-1.0\n", image.width, image.height);
    pfm.reserve(pfm.size() + 3 * sizeof(float) * image.pixel_count());
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec3 colour = image.colour[image.index(x, y)];
            pfm.append(reinterpret_cast<const char*>(&colour), 3 * sizeof(float));
        }
    }
    return pfm;
}

}  // namespace minirt
