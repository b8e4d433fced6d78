#include "tools/train/checkpoint.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <string>
#include <tuple>

#include "eval/network_file.h"
#include "support/binary_file.h"
#include "support/checksum.h"
#include "support/error.h"
#include "tools/jobs/output_file.h"

namespace chuhe::train {
namespace {

constexpr std::uint64_t kMostEpochs = 1'000'000;

constexpr BinaryFormat kCheckpointFormat{"CHUHEFIT", "checkpoint", 3};
/// Whether the model has relations, tables by the general, and later layers.
using Parts = std::array<std::uint32_t, 3>;

/// The rows that a file holds, in its order. It leaves out the padding, and the mirror images of
/// the pieces' factors on the central file.
std::vector<std::size_t> stored_rows(const Model& model, std::uint32_t version) {
    std::vector<std::size_t> stored;
    const auto add = [&stored](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
            stored.push_back(row);
        }
    };
    for_each_placement(
        [&](Piece piece, Square square) { stored.push_back(rows::piece(piece, square)); });
    stored.push_back(rows::kBias);
    add(rows::kFirstPhase, rows::kFirstPiece);
    stored.push_back(rows::kOutputBias);
    add(version >= 3 ? rows::kFirstTable : rows::kFirstFactor, model.row_count());
    return stored;
}

/// Calls `visit(span)` for each part that follows the header of a file with `neurons`.
template <class AnyCheckpoint, class Visit>
void for_each_part(AnyCheckpoint& checkpoint, std::uint32_t version, std::size_t neurons,
                   Visit visit) {
    const std::vector<std::size_t> stored = stored_rows(checkpoint.model, version);
    for (auto* const model : {&checkpoint.model, &checkpoint.momentum, &checkpoint.variance}) {
        for (const std::size_t row : stored) {
            for (std::size_t first = 0; first < neurons; first += Lanes::kCount) {
                visit(std::span{model->strip(first / Lanes::kCount)[row].data(),
                                std::min(neurons - first, Lanes::kCount)});
            }
        }
    }
    visit(std::span{checkpoint.losses});
}

}  // namespace

void Checkpoint::save(const std::filesystem::path& path) const {
    const NetworkShape shape = model.shape();
    std::string body;
    const std::uint32_t version = kCheckpointFormat.newest_version;
    for_each_part(*this, version, shape.neurons, [&body](auto part) { body += bytes_of(part); });
    std::string head = kCheckpointFormat.head(version);
    append_values(head, static_cast<std::uint32_t>(shape.neurons), steps,
                  std::uint64_t{losses.size()}, checksum(body),
                  Parts{std::uint32_t{shape.has_relations}, std::uint32_t{shape.has_general_tables},
                        std::uint32_t{shape.has_later_layers}});
    jobs::write_file(path, head + body);
}

Checkpoint Checkpoint::load(const std::filesystem::path& path) try {
    // A file of another kind, which may be huge, is refused by its first bytes.
    std::ignore = BinaryReader{kCheckpointFormat, read_bytes(path, 64)};
    const std::string bytes = read_bytes(path, std::numeric_limits<std::uint64_t>::max());
    BinaryReader reader{kCheckpointFormat, bytes};
    const auto neurons = reader.take<std::uint32_t>();
    const auto [steps, epochs, sum] = reader.take<std::array<std::uint64_t, 3>>();
    // Version 2 is version 1 with relations.
    const Parts parts = reader.version() >= 3 ? reader.take<Parts>() : Parts{reader.version() - 1};
    require_checksum(reader.rest(), sum);
    if (neurons == 0 || neurons > Network::kMostNeurons || epochs > kMostEpochs) {
        throw InputError{fmt::format("it states {} neurons and {} epochs", neurons, epochs)};
    }
    Checkpoint checkpoint{
        .model = Model{NetworkShape{neurons, parts[0] != 0, parts[1] != 0, parts[2] != 0}},
        .steps = steps,
        .losses = std::vector<EpochLoss>(epochs)};
    for_each_part(checkpoint, reader.version(), neurons,
                  [&reader](auto part) { reader.take(part); });
    if (!reader.rest().empty()) {
        throw InputError{"it is damaged: it is too long"};
    }
    for (Model* const model : {&checkpoint.model, &checkpoint.momentum, &checkpoint.variance}) {
        model->mirror_central_rows();
    }
    return checkpoint;
} catch (const InputError& error) {
    throw InputError{fmt::format("cannot use the checkpoint {}: {}", path.string(), error.what())};
}

Checkpoint Checkpoint::from_weights(const std::filesystem::path& path, Weights weights) {
    if (path.extension() != ".nnue") {
        return load(path);
    }
    const auto network = load_network(path);
    return {weights == Weights::Dithered ? Model::dithered(*network) : Model{*network}};
}

}  // namespace chuhe::train
