#include <iconv.h>

#include <array>
#include <bit>
#include <cerrno>
#include <memory>

#include "records/encoding/encoding.h"
#include "support/error.h"

namespace chuhe {

Codec::Conversion Codec::system_conversion(Encoding from, Encoding to) {
    const std::string source{name_of(from)};
    const std::string target{name_of(to)};
    auto* const opened = iconv_open(target.c_str(), source.c_str());
    if (std::bit_cast<std::intptr_t>(opened) == -1) {
        throw InputError{"this system's iconv cannot convert " + source + " to " + target};
    }
    return [converter = std::shared_ptr<void>{opened, iconv_close}](std::string_view& input,
                                                                    std::string& output) {
        int cause = E2BIG;
        while (cause == E2BIG && !input.empty()) {
            // glibc converts 8,000 characters ahead, and does it again for all that do not fit.
            std::array<char, 32'768> piece;
            char* read = const_cast<char*>(input.data());
            char* written = piece.data();
            std::size_t unread = input.size();
            std::size_t room = piece.size();
            const std::size_t result = iconv(converter.get(), &read, &unread, &written, &room);
            cause = result == static_cast<std::size_t>(-1) ? errno : 0;
            output.append(piece.data(), written);
            input.remove_prefix(input.size() - unread);
        }
        return cause != EILSEQ;
    };
}

}  // namespace chuhe
