#include "eval/network_file.h"

#include <algorithm>
#include <span>
#include <vector>

#include "support/binary_file.h"
#include "support/error.h"

namespace chuhe {
namespace {

constexpr BinaryFormat kNetworkFormat{"CHUHENET", "network", 3};
constexpr std::uint32_t kLaterLayers = 2;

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

/// What follows the version. From version 3 on, the count of later layers comes next.
struct Header {
    std::uint32_t inputs = 0;
    std::uint32_t neurons = 0;
    std::uint32_t buckets = 0;

    bool operator==(const Header&) const = default;
};

struct Layout {
    NetworkShape shape;
    /// Before version 3, all the buckets of a phase share their weights.
    bool has_every_bucket = true;

    [[nodiscard]] constexpr Header header() const {
        const std::size_t inputs =
            (shape.tables() * Placement::kCount) + (shape.has_relations ? kRelationRows : 0);
        return {
            static_cast<std::uint32_t>(inputs), static_cast<std::uint32_t>(shape.neurons),
            static_cast<std::uint32_t>(has_every_bucket ? OutputBucket::kCount : Network::kPhases)};
    }
    /// In bytes, between the header and the checksum.
    [[nodiscard]] constexpr std::size_t size() const {
        const std::size_t wide_rows =
            1 + (shape.tables() * Placement::kCount) + (2 * std::size_t{header().buckets});
        const std::size_t blocks = ((shape.neurons - 1) / Network::kBlockNeurons) + 1;
        const std::size_t later = sizeof(LaterLayers) + (blocks * sizeof(Network::FirstWeights));
        return (shape.neurons * ((2 * wide_rows) + (shape.has_relations ? kRelationRows : 0))) +
               (Network::kPhases * (sizeof(std::int32_t) + (shape.has_later_layers ? later : 0)));
    }
};

std::vector<std::size_t> buckets_of(std::size_t phase) {
    std::vector<std::size_t> buckets;
    for (std::size_t index = 0; index < OutputBucket::kCount; ++index) {
        if (OutputBucket{index}.phase() == phase) {
            buckets.push_back(index);
        }
    }
    return buckets;
}

/// Calls `visit(numbers, how many the file holds, largest magnitude)` for each run of numbers in
/// the file, in order. The spans have fixed sizes, so that loops over them become vector code.
template <class AnyNetwork, class Visit>
void for_each_run(AnyNetwork& network, Layout layout, Visit visit) {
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
    for (std::size_t table = 0; table < layout.shape.tables(); ++table) {
        for_each_placement([&](Piece piece, Square square) {
            const std::size_t row = Input::of_piece(piece, square).index();
            visit_row(largest, [=](auto& block) { return &block.pieces[table][row]; });
        });
    }
    for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
        const std::vector<std::size_t> buckets = buckets_of(phase);
        for (std::size_t row = 0; row < 2 * (layout.has_every_bucket ? buckets.size() : 1); ++row) {
            visit_row(Network::kLargestOutputWeight,
                      [&](auto& block) { return &block.outputs[buckets[row / 2]][row % 2]; });
        }
        visit(std::span{network.output_biases}.subspan(phase).template first<1>(), 1,
              Network::kLargestOutputBias);
    }
    if (network.shape.has_relations) {
        for_each_relation([&](Input input, bool /*is_symmetric*/) {
            visit_row(Network::kLargestRelationWeight,
                      [input](auto& block) { return &block.relations[input.index()]; });
        });
    }
    const auto visit_whole = [&](auto& row, int most) {
        visit(std::span{row.lanes}, row.lanes.size(), most);
    };
    for (std::size_t phase = 0; layout.shape.has_later_layers && phase < Network::kPhases;
         ++phase) {
        auto& layers = network.later_layers[phase];
        for (auto& block : network.blocks) {
            for (auto& row : block.first_weights[phase]) {
                visit_whole(row, LaterLayers::kLargestFirstWeight);
            }
        }
        visit_whole(layers.first_biases, LaterLayers::kLargestBias);
        for (auto& row : layers.second_weights) {
            visit_whole(row, LaterLayers::kLargestWeight);
        }
        visit_whole(layers.second_biases, LaterLayers::kLargestBias);
        visit_whole(layers.output_weights, LaterLayers::kLargestWeight);
    }
}

/// Gives every bucket the weights that an earlier version shares among them.
void spread_shared_rows(Network::Block& block) {
    for (std::size_t phase = 0; phase < Network::kPhases; ++phase) {
        const std::vector<std::size_t> buckets = buckets_of(phase);
        for (const std::size_t bucket : buckets) {
            block.outputs[bucket] = block.outputs[buckets[0]];
        }
    }
}

void copy_symmetric_rows(Network::Block& block) {
    const auto copy = [](auto& rows, Input input, bool is_symmetric) {
        if (is_symmetric) {
            rows[input.in_view(kMirroredView).index()] = rows[input.index()];
        }
    };
    for (auto& table : block.pieces) {
        for_each_placement([&](Piece piece, Square square) {
            copy(table, Input::of_piece(piece, square), square == square.mirrored());
        });
    }
    for_each_relation(
        [&](Input input, bool is_symmetric) { copy(block.relations, input, is_symmetric); });
}

Layout read_layout(BinaryReader& reader) {
    const auto header = reader.take<Header>();
    const bool is_third = reader.version() >= 3;
    const std::uint32_t later_layers = is_third ? reader.take<std::uint32_t>() : 0;
    const bool has_relations = header.inputs > kRelationRows;
    const std::uint32_t piece_rows = header.inputs - (has_relations ? kRelationRows : 0);
    const Layout layout{{header.neurons, has_relations, is_third && piece_rows > Placement::kCount,
                         later_layers != 0},
                        is_third};
    if (header != layout.header() || header.neurons == 0 ||
        header.neurons > Network::kMostNeurons ||
        (later_layers != 0 && later_layers != kLaterLayers)) {
        throw InputError{"it has " + std::to_string(header.inputs) + " inputs, " +
                         std::to_string(header.neurons) + " neurons, " +
                         std::to_string(header.buckets) + " output buckets and " +
                         std::to_string(later_layers) +
                         " later layers, which is no shape of format version " +
                         std::to_string(reader.version())};
    }
    return layout;
}

}  // namespace

std::string encode_network(const Network& network) {
    const Layout layout{network.shape};
    std::string bytes = kNetworkFormat.head(kNetworkFormat.newest_version);
    append_values(bytes, layout.header(), network.shape.has_later_layers ? kLaterLayers : 0);
    for_each_run(network, layout, [&bytes](auto numbers, std::size_t count, int /*largest*/) {
        bytes += bytes_of(numbers.first(count));
    });
    return sealed(std::move(bytes));
}

std::unique_ptr<Network> decode_network(std::string_view bytes) {
    BinaryReader reader{kNetworkFormat, bytes};
    const Layout layout = read_layout(reader);
    reader.require_sealed(layout.size());
    auto network = std::make_unique<Network>(layout.shape);
    for_each_run(*network, layout, [&reader](auto numbers, std::size_t count, int largest) {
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
    network->checksum = reader.take<std::uint64_t>();
    if (!layout.has_every_bucket) {
        std::ranges::for_each(network->blocks, spread_shared_rows);
    }
    std::ranges::for_each(network->blocks, copy_symmetric_rows);
    return network;
}

std::unique_ptr<Network> load_network(const std::filesystem::path& path) {
    try {
        // More than the largest network is never read, and shows that a file is too long.
        return decode_network(
            read_bytes(path, 2 * Layout{{Network::kMostNeurons, true, true, true}}.size()));
    } catch (const InputError& error) {
        throw InputError{"cannot use the network " + path.string() + ": " + error.what()};
    }
}

}  // namespace chuhe
