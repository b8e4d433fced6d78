#include "eval/network_file.h"

#include <cstdlib>
#include <fstream>
#include <type_traits>

#include "bitboard/checksum.h"
#include "bitboard/error.h"

namespace chuhe {
namespace {

constexpr std::string_view kMagic = "CHUHENET";
constexpr std::uint32_t kFileVersion = 1;

using Shape = std::array<std::uint32_t, 3>;
constexpr Shape kShape{Placement::kCount, Network::kUnits, Network::kStages};

constexpr std::size_t kHeaderSize = kMagic.size() + sizeof kFileVersion + sizeof kShape;
constexpr std::size_t kRowCount = 1 + Placement::kCount + (2 * Network::kStages);
constexpr std::size_t kFileSize = kHeaderSize +
                                  (kRowCount * Network::kUnits * sizeof(std::int16_t)) +
                                  (Network::kStages * sizeof(std::int32_t)) + sizeof(std::uint64_t);

// Numbers are little-endian, as the processor is.
template <class T>
void put(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
T take(std::string_view& bytes) {
    T value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

/// Calls `visit(number, largest magnitude)` for each number that the file holds, in order.
template <class AnyNetwork, class Visit>
void for_each_number(AnyNetwork& network, Visit visit) {
    const auto visit_row = [&](auto& row, int largest) {
        for (std::size_t unit = 0; unit < Network::kUnits; ++unit) {
            visit(row.lanes[unit], largest);
        }
    };
    visit_row(network.hidden.bias, Network::kLargestHiddenWeight);
    for (auto& row : network.hidden.rows) {
        visit_row(row, Network::kLargestHiddenWeight);
    }
    for (auto& output : network.outputs) {
        for (auto& row : output.weights) {
            visit_row(row, Network::kLargestOutputWeight);
        }
        visit(output.bias, Network::kLargestOutputBias);
    }
}

std::string shape_text(const Shape& shape) {
    return std::to_string(shape[0]) + " inputs, " + std::to_string(shape[1]) + " units and " +
           std::to_string(shape[2]) + " stages";
}

std::string encode_without_checksum(const Network& network) {
    std::string bytes{kMagic};
    put(bytes, kFileVersion);
    put(bytes, kShape);
    for_each_number(network, [&bytes](auto number, int /*largest*/) { put(bytes, number); });
    return bytes;
}

void check_header(std::string_view bytes) {
    if (!bytes.starts_with(kMagic)) {
        throw InputError{"it is not a Chuhe network"};
    }
    if (bytes.size() < kHeaderSize) {
        throw InputError{"it is cut short"};
    }
    bytes.remove_prefix(kMagic.size());
    if (const auto version = take<std::uint32_t>(bytes); version != kFileVersion) {
        throw InputError{"it has format version " + std::to_string(version) +
                         ", and this program reads " + std::to_string(kFileVersion)};
    }
    if (const auto shape = take<Shape>(bytes); shape != kShape) {
        throw InputError{"it has " + shape_text(shape) + ", and this program needs " +
                         shape_text(kShape)};
    }
}

}  // namespace

std::string encode_network(const Network& network) {
    std::string bytes = encode_without_checksum(network);
    put(bytes, checksum(bytes));
    return bytes;
}

std::uint64_t checksum_of(const Network& network) {
    return checksum(encode_without_checksum(network));
}

std::unique_ptr<Network> decode_network(std::string_view bytes) {
    check_header(bytes);
    if (bytes.size() != kFileSize) {
        throw InputError{bytes.size() < kFileSize ? "it is cut short" : "it is too long"};
    }
    std::string_view tail = bytes.substr(kFileSize - sizeof(std::uint64_t));
    if (take<std::uint64_t>(tail) != checksum(bytes.substr(0, kFileSize - sizeof(std::uint64_t)))) {
        throw InputError{"its checksum is wrong, so it is damaged"};
    }
    bytes.remove_prefix(kHeaderSize);
    auto network = std::make_unique<Network>();
    for_each_number(*network, [&bytes](auto& number, int largest) {
        number = take<std::remove_reference_t<decltype(number)>>(bytes);
        if (number < -largest || number > largest) {
            throw InputError{"it holds a weight so large that a sum could overflow"};
        }
    });
    network->mirror_units();
    return network;
}

std::unique_ptr<Network> load_network(const std::filesystem::path& path) {
    try {
        std::error_code error;
        std::ifstream file;
        if (std::filesystem::is_regular_file(path, error)) {
            file.open(path, std::ios::binary);
        }
        if (!file.is_open()) {
            throw InputError{error ? error.message() : "it is not a file that can be read"};
        }
        // One byte more than a network shows that a file is too long, without reading it all.
        std::string bytes(kFileSize + 1, '\0');
        file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        bytes.resize(static_cast<std::size_t>(file.gcount()));
        return decode_network(bytes);
    } catch (const InputError& error) {
        throw InputError{"cannot use the network " + path.string() + ": " + error.what()};
    }
}

}  // namespace chuhe
