#include "eval/network_file.h"

#include <algorithm>
#include <span>

#include "support/binary_file.h"
#include "support/checksum.h"
#include "support/error.h"

namespace chuhe {
namespace {

/// Version 2 added the relations and the wider layers. A network that needs neither is version 1,
/// since its checksum is its name in folders of games, and must not change.
constexpr BinaryFormat kNetworkFormat{"CHUHENET", "network", 2};

std::uint32_t version_for(NetworkShape shape) {
    return shape.has_relations || shape.neurons > Network::kBlockNeurons ? 2 : 1;
}

/// Calls `visit(input, is its own mirror image)` for the relations and matchups, in a file's order.
/// A file holds no row twice.
constexpr void for_each_relation(auto visit) {
    for_each_placement([&](Piece piece, Square square) {
        for (unsigned n = 0; n < Input::relations_of(piece.type()); ++n) {
            visit(Input::nth_relation(piece, square, n), square == square.mirrored());
        }
    });
    for (const Colour attacker : kColours) {
        for (unsigned number = 0; number < Matchup::kCount; ++number) {
            visit(Input::of_matchup(attacker, number), true);
        }
    }
}

constexpr std::uint32_t kRelationRows = [] {
    std::uint32_t rows = 2 * Matchup::kCount;
    for_each_placement([&rows](Piece piece, Square) { rows += Input::relations_of(piece.type()); });
    return rows;
}();

/// What follows the version.
struct Header {
    std::uint32_t inputs = 0;
    std::uint32_t neurons = 0;
    std::uint32_t buckets = 0;

    [[nodiscard]] static Header of(NetworkShape shape) {
        return {
            .inputs = std::uint32_t{Placement::kCount} + (shape.has_relations ? kRelationRows : 0),
            .neurons = static_cast<std::uint32_t>(shape.neurons),
            .buckets = Network::kOutputBuckets};
    }
    bool operator==(const Header&) const = default;
};

/// In bytes, between the header and the checksum.
constexpr std::size_t size_of_weights(NetworkShape shape) {
    constexpr std::size_t kWideRows = 1 + Placement::kCount + (2 * Network::kOutputBuckets);
    const std::size_t bytes_per_neuron =
        (kWideRows * sizeof(std::int16_t)) + (shape.has_relations ? kRelationRows : 0);
    return (bytes_per_neuron * shape.neurons) + (Network::kOutputBuckets * sizeof(std::int32_t));
}

/// Calls `visit(numbers, how many the file holds, largest magnitude)` for each run of numbers in
/// the file, in order. The spans have fixed sizes, so that loops over them become vector code.
template <class AnyNetwork, class Visit>
void for_each_run(AnyNetwork& network, Visit visit) {
    const auto visit_row = [&](int largest, auto row_of) {
        std::size_t left = network.shape.neurons;
        for (auto& block : network.blocks) {
            const std::size_t neurons = std::min(left, Network::kBlockNeurons);
            visit(std::span{row_of(block)->lanes}, neurons, largest);
            left -= neurons;
        }
    };
    const int largest = Network::largest_piece_weight(network.shape.has_relations);
    visit_row(largest, [](auto& block) { return &block.bias; });
    for_each_placement([&](Piece piece, Square square) {
        const std::size_t row = Input::of_piece(piece, square).index();
        visit_row(largest, [row](auto& block) { return &block.pieces[row]; });
    });
    for (std::size_t bucket = 0; bucket < Network::kOutputBuckets; ++bucket) {
        for (std::size_t side = 0; side < 2; ++side) {
            visit_row(Network::kLargestOutputWeight,
                      [=](auto& block) { return &block.outputs[bucket][side]; });
        }
        visit(std::span{network.output_biases}.subspan(bucket).template first<1>(), 1,
              Network::kLargestOutputBias);
    }
    if (network.shape.has_relations) {
        for_each_relation([&](Input input, bool /*is_symmetric*/) {
            visit_row(Network::kLargestRelationWeight,
                      [input](auto& block) { return &block.relations[input.index()]; });
        });
    }
}

void copy_symmetric_rows(Network::Block& block) {
    const auto copy = [](auto& rows, Input input, bool is_symmetric) {
        if (is_symmetric) {
            rows[input.in_view(kMirroredView).index()] = rows[input.index()];
        }
    };
    for_each_placement([&](Piece piece, Square square) {
        copy(block.pieces, Input::of_piece(piece, square), square == square.mirrored());
    });
    for_each_relation(
        [&](Input input, bool is_symmetric) { copy(block.relations, input, is_symmetric); });
}

std::string encode_without_checksum(const Network& network) {
    std::string bytes = kNetworkFormat.head(version_for(network.shape));
    append_values(bytes, Header::of(network.shape));
    for_each_run(network, [&bytes](auto numbers, std::size_t count, int /*largest*/) {
        bytes += bytes_of(numbers.first(count));
    });
    return bytes;
}

NetworkShape read_shape(BinaryReader& reader) {
    const auto header = reader.take<Header>();
    const NetworkShape shape{header.neurons, header.inputs != Placement::kCount};
    if (header != Header::of(shape) || reader.version() != version_for(shape) ||
        shape.neurons == 0 || shape.neurons > Network::kMostNeurons) {
        throw InputError{"it has " + std::to_string(header.inputs) + " inputs, " +
                         std::to_string(header.neurons) + " neurons and " +
                         std::to_string(header.buckets) +
                         " output buckets, which is no shape of format version " +
                         std::to_string(reader.version())};
    }
    return shape;
}

}  // namespace

std::string encode_network(const Network& network) {
    return sealed(encode_without_checksum(network));
}

std::uint64_t checksum_of(const Network& network) {
    return checksum(encode_without_checksum(network));
}

std::unique_ptr<Network> decode_network(std::string_view bytes) {
    BinaryReader reader{kNetworkFormat, bytes};
    const NetworkShape shape = read_shape(reader);
    reader.require_sealed(size_of_weights(shape));
    auto network = std::make_unique<Network>(shape);
    for_each_run(*network, [&reader](auto numbers, std::size_t count, int largest) {
        reader.take(numbers.first(count));
        auto least = numbers[0];
        auto most = numbers[0];
        for (const auto number : numbers) {
            least = std::min(least, number);
            most = std::max(most, number);
        }
        if (least < -largest || most > largest) {
            throw InputError{"it holds a weight so large that a sum could overflow"};
        }
    });
    std::ranges::for_each(network->blocks, copy_symmetric_rows);
    return network;
}

std::unique_ptr<Network> load_network(const std::filesystem::path& path) {
    try {
        // More than the largest network is never read, and shows that a file is too long.
        return decode_network(read_bytes(path, 2 * size_of_weights({Network::kMostNeurons, true})));
    } catch (const InputError& error) {
        throw InputError{"cannot use the network " + path.string() + ": " + error.what()};
    }
}

}  // namespace chuhe
