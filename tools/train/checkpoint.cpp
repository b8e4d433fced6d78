#include "tools/train/checkpoint.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <span>
#include <string>

#include "support/checksum.h"
#include "support/error.h"
#include "tools/jobs/output_file.h"

namespace chuhe::train {
namespace {

constexpr std::uint64_t kMostEpochs = 1'000'000;

struct CheckpointHeader {
    std::array<char, 8> magic{'C', 'H', 'U', 'H', 'E', 'F', 'I', 'T'};
    /// Version 2 has the relations, and version 1 has not.
    std::uint32_t version = 0;
    std::uint32_t neurons = 0;
    std::uint64_t steps = 0;
    std::uint64_t epochs = 0;
    std::uint64_t checksum = 0;
};

/// The rows that a file holds, in its order.
std::vector<std::size_t> stored_rows(const Model& model) {
    std::vector<std::size_t> stored;
    const auto add = [&stored](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
            stored.push_back(row);
        }
    };
    for_each_placement(
        [&](Piece piece, Square square) { stored.push_back(rows::piece(piece, square)); });
    stored.push_back(rows::kBias);
    add(rows::kFirstOutput, rows::kFirstPiece);
    stored.push_back(rows::kOutputBias);
    add(rows::kFirstFactor, model.row_count());
    return stored;
}

/// Calls `visit(address, size)` for each part that follows the header of a file with `neurons`.
template <class AnyCheckpoint, class Visit>
void for_each_part(AnyCheckpoint& checkpoint, std::size_t neurons, Visit visit) {
    const std::vector<std::size_t> stored = stored_rows(checkpoint.model);
    for (auto* const model : {&checkpoint.model, &checkpoint.momentum, &checkpoint.variance}) {
        for (const std::size_t row : stored) {
            for (std::size_t first = 0; first < neurons; first += Lanes::kCount) {
                visit(&model->strip(first / Lanes::kCount)[row],
                      std::min(neurons - first, Lanes::kCount) * sizeof(float));
            }
        }
    }
    visit(checkpoint.losses.data(), std::span{checkpoint.losses}.size_bytes());
}

std::string body_of(const Checkpoint& checkpoint, std::size_t neurons) {
    std::string body;
    for_each_part(checkpoint, neurons, [&body](const void* part, std::size_t size) {
        body.append(static_cast<const char*>(part), size);
    });
    return body;
}

}  // namespace

void Checkpoint::save(const std::filesystem::path& path) const {
    const NetworkShape shape = model.shape();
    const std::string body = body_of(*this, shape.neurons);
    const CheckpointHeader header{.version = shape.has_relations ? 2U : 1U,
                                  .neurons = static_cast<std::uint32_t>(shape.neurons),
                                  .steps = steps,
                                  .epochs = losses.size(),
                                  .checksum = checksum(body)};
    jobs::write_file(path,
                     std::string{reinterpret_cast<const char*>(&header), sizeof header} + body);
}

Checkpoint Checkpoint::load(const std::filesystem::path& path) {
    const auto refuse = [&path](std::string_view cause) {
        return InputError{fmt::format("cannot use the checkpoint {}: {}", path.string(), cause)};
    };
    std::ifstream file{path, std::ios::binary};
    const auto read = [&file](void* part, std::size_t size) {
        file.read(static_cast<char*>(part), static_cast<std::streamsize>(size));
    };
    CheckpointHeader header;
    read(&header, sizeof header);
    if (!file || header.magic != CheckpointHeader{}.magic || header.epochs > kMostEpochs) {
        throw refuse(file.is_open() ? "it is not a checkpoint" : "it cannot be opened");
    }
    if ((header.version != 1 && header.version != 2) || header.neurons == 0 ||
        header.neurons > Network::kMostNeurons) {
        throw refuse(fmt::format(
            "it has format version {} and {} neurons, and this program reads 1 or 2 and up to {}",
            header.version, header.neurons, Network::kMostNeurons));
    }
    Checkpoint checkpoint{.model = Model{NetworkShape{header.neurons, header.version == 2}},
                          .steps = header.steps,
                          .losses = std::vector<EpochLoss>(header.epochs)};
    for_each_part(checkpoint, header.neurons, read);
    if (!file || checksum(body_of(checkpoint, header.neurons)) != header.checksum) {
        throw refuse("it is cut short or damaged");
    }
    for (Model* const model : {&checkpoint.model, &checkpoint.momentum, &checkpoint.variance}) {
        model->mirror_central_rows();
    }
    return checkpoint;
}

}  // namespace chuhe::train
