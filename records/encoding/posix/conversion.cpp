#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <memory>

#include "records/encoding/encoding.h"
#include "support/utf8.h"

namespace chuhe {
namespace {

auto iconv_conversion(const std::string& source, const std::string& target) {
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

/// The rows that Big5 leaves free, and Hong Kong's supplement (HKSCS) fills.
bool is_hong_kong_row(char byte) {
    const auto row = static_cast<unsigned char>(byte);
    return row >= 0x80 && (row < 0xA1 || (row >= 0xC6 && row <= 0xC8) || row > 0xF9);
}

}  // namespace

Codec::Conversion Codec::system_conversion(Encoding from, Encoding to) {
    const std::string target{name_of(to)};
    auto plain = iconv_conversion(std::string{name_of(from)}, target);
    if (from != Encoding::Big5) {
        return plain;
    }
    // iconv's Big5-HKSCS lacks or changes twenty signs of Big5, so it gets only its own rows.
    return [plain, hong_kong = iconv_conversion("BIG5-HKSCS", target)](std::string_view& input,
                                                                       std::string& output) {
        for (std::size_t length = 0; !input.empty(); length = 0) {
            const bool is_supplement = is_hong_kong_row(input[0]);
            constexpr std::size_t kLongestRun = 1024;
            while (length < std::min(input.size(), kLongestRun) &&
                   is_hong_kong_row(input[length]) == is_supplement) {
                length += is_ascii(input[length]) ? 1U : 2U;
            }
            std::string_view run = input.substr(0, length);
            length = run.size();
            const bool is_sound = is_supplement ? hong_kong(run, output) : plain(run, output);
            input.remove_prefix(length - run.size());
            if (!is_sound || !run.empty()) {
                return is_sound;
            }
        }
        return true;
    };
}

}  // namespace chuhe
