#include "minirt/format/message.hpp"

#include <cstdio>

#include "format/text.hpp"

namespace minirt {

// It must not allocate, since it also reports that memory has run out.
void print_message(std::string_view text) noexcept {
    while (!text.empty()) {
        std::size_t safe = 0;
        while (safe < text.size()) {
            const std::size_t length = text[safe] == '\n' ? 1 : printable_length(text.substr(safe));
            if (length == 0) break;
            safe += length;
        }
        std::fwrite(text.data(), 1, safe, stderr);
        if (safe == text.size()) return;
        std::fputc('?', stderr);
        text.remove_prefix(safe + 1);
    }
}

}  // namespace minirt
