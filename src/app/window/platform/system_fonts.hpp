#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <vector>

namespace minirt {

struct SystemFont {
    std::shared_ptr<unsigned char> file;  ///< Mapped into memory, read-only.
    std::size_t file_size = 0;
    int index = 0;                     ///< Of the face in a font collection.
    std::vector<char32_t> characters;  ///< Those to take from this font.
};

/// The installed fonts that fontconfig prefers for these characters. Any that no outline font has are left out.
/// It runs `fc-match`, so that the program does not load fontconfig at each start. That can take seconds.
std::vector<SystemFont> find_system_fonts(std::set<char32_t> characters);

}  // namespace minirt
