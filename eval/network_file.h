// The network as bytes. docs/evaluation.md gives the layout.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "eval/network.h"

namespace chuhe {

[[nodiscard]] std::string encode_network(const Network& network);

/// Throws InputError for another kind of file, another version or shape, a wrong length or
/// checksum, or a weight so large that a sum could overflow.
[[nodiscard]] std::unique_ptr<Network> decode_network(std::string_view bytes);
/// The same from a file, which the error names.
[[nodiscard]] std::unique_ptr<Network> load_network(const std::filesystem::path& path);

}  // namespace chuhe
