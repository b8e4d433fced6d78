#include "eval/network_file.h"

#include <fstream>
#include <type_traits>

#include "support/checksum.h"
#include "support/error.h"

namespace chuhe {
namespace {

constexpr std::string_view kMagic = "CHUHENET";
constexpr std::uint32_t kFileVersion = 1;

struct Shape {
    std::uint32_t inputs = Placement::kCount;
    std::uint32_t neurons = Network::kNeurons;
    std::uint32_t buckets = Network::kOutputBuckets;
};

constexpr std::size_t kHeaderSize = kMagic.size() + sizeof kFileVersion + sizeof(Shape);

constexpr std::size_t file_size(std::size_t neurons) {
    constexpr std::size_t kRowCount = 1 + Placement::kCount + (2 * Network::kOutputBuckets);
    return kHeaderSize + (kRowCount * neurons * sizeof(std::int16_t)) +
           (Network::kOutputBuckets * sizeof(std::int32_t)) + sizeof(std::uint64_t);
}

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
        for (std::size_t neuron = 0; neuron < network.neurons; ++neuron) {
            visit(row.lanes[neuron], largest);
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

std::string shape_text(Shape shape, const std::string& neurons_from = "") {
    return std::to_string(shape.inputs) + " inputs, " + neurons_from +
           std::to_string(shape.neurons) + " neurons and " + std::to_string(shape.buckets) +
           " output buckets";
}

std::string encode_without_checksum(const Network& network) {
    std::string bytes{kMagic};
    put(bytes, kFileVersion);
    put(bytes, Shape{.neurons = static_cast<std::uint32_t>(network.neurons)});
    for_each_number(network, [&bytes](auto number, int /*largest*/) { put(bytes, number); });
    return bytes;
}

Shape read_header(std::string_view bytes) {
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
    const auto shape = take<Shape>(bytes);
    const Shape widest;
    if (shape.inputs != widest.inputs || shape.buckets != widest.buckets || shape.neurons == 0 ||
        shape.neurons > widest.neurons) {
        throw InputError{"it has " + shape_text(shape) + ", and this program needs " +
                         shape_text(widest, "1 to ")};
    }
    return shape;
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
    const Shape shape = read_header(bytes);
    const std::size_t size = file_size(shape.neurons);
    if (bytes.size() != size) {
        throw InputError{bytes.size() < size ? "it is cut short" : "it is too long"};
    }
    std::string_view tail = bytes.substr(size - sizeof(std::uint64_t));
    if (take<std::uint64_t>(tail) != checksum(bytes.substr(0, size - sizeof(std::uint64_t)))) {
        throw InputError{"its checksum is wrong, so it is damaged"};
    }
    bytes.remove_prefix(kHeaderSize);
    auto network = std::make_unique<Network>();
    network->neurons = shape.neurons;
    for_each_number(*network, [&bytes](auto& number, int largest) {
        number = take<std::remove_reference_t<decltype(number)>>(bytes);
        if (number < -largest || number > largest) {
            throw InputError{"it holds a weight so large that a sum could overflow"};
        }
    });
    network->mirror_neurons();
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
        // One byte more than the widest network shows that a file is too long.
        std::string bytes(file_size(Network::kNeurons) + 1, '\0');
        file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        bytes.resize(static_cast<std::size_t>(file.gcount()));
        return decode_network(bytes);
    } catch (const InputError& error) {
        throw InputError{"cannot use the network " + path.string() + ": " + error.what()};
    }
}

}  // namespace chuhe
