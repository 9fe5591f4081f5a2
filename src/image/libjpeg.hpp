#pragma once

#include <array>
#include <cstdio>
#include <string>

// These need <cstdio>, and this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace minirt {

/// The text of the error or warning that libjpeg is reporting.
inline std::string jpeg_message(jpeg_common_struct* codec) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    codec->err->format_message(codec, text.data());
    return text.data();
}

}  // namespace minirt
